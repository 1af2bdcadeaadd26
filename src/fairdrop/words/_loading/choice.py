"""Which vectors to use when none are named. A learner's folder remembers its `--vectors` and `--limit`."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from ..._files import state_file, write_state
from ..._inputs import InputError, MissingFileError, whole_number

NAMED_SOURCES = ("google-news", "minilm")
HUB = "hf:"


class Choice(NamedTuple):
    """The arguments of `load`. With no source, it is the course's default."""

    source: str | None = None
    limit: int | None = None


def _prefix(source: str) -> str:
    return HUB if source.startswith(HUB) else ""


def _path(source: str) -> Path:
    return Path(source.removeprefix(HUB)).expanduser()


def anchored(source: str) -> str:
    """`source` as it can be given from any folder."""
    if source in NAMED_SOURCES or (_prefix(source) and not _path(source).is_dir()):
        return source
    return f"{_prefix(source)}{_path(source).absolute()}"


def remember(folder: Path, choice: Choice) -> None:
    source = choice.source and anchored(choice.source)
    if source and _path(source).is_relative_to(folder.absolute()):  # then the folder can be moved, with its vectors
        source = f"{_prefix(source)}./{_path(source).relative_to(folder.absolute()).as_posix()}"
    write_state(state_file(folder, "settings"), {"vectors": source, "limit": choice.limit})


def _remembered(folder: Path) -> Choice:
    settings = state_file(folder, "settings")
    way_out = "Choose again with `fairdrop lab --vectors SOURCE`, where SOURCE is google-news, minilm or a file."
    if not os.path.exists(settings):
        return Choice()
    try:
        stored = json.loads(settings.read_bytes())
        source = stored["vectors"]
        limit = stored.get("limit") and whole_number("limit", stored["limit"], 1)
        is_on_disk = source is not None and (source.removeprefix(HUB).startswith("./") or _path(source).is_absolute())
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{settings} is damaged. {way_out}") from None
    if not is_on_disk:
        return Choice(source, limit)
    path = folder.absolute() / _path(source)
    if not path.exists():
        raise MissingFileError(f"This folder uses the vectors in {path}, which is no longer there. {way_out}")
    return Choice(f"{_prefix(source)}{path}", limit)


def chosen(folder: Path) -> Choice:
    """What FAIRDROP_VECTORS and FAIRDROP_LIMIT say if they are set, else what `folder` remembers."""
    source = os.environ.get("FAIRDROP_VECTORS")
    choice = Choice(source) if source else _remembered(folder)
    if limit := os.environ.get("FAIRDROP_LIMIT"):
        return choice._replace(limit=whole_number("FAIRDROP_LIMIT", int(limit) if limit.isdecimal() else limit, 1))
    return choice
