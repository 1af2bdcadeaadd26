"""Which vectors to use when none are named. A learner's folder remembers its `--vectors`."""

import json
import os
from pathlib import Path

from .._files import state_file, write_state
from .._inputs import InputError

NAMED_SOURCES = ("google-news", "minilm")


def remember_source(folder: Path, source: str) -> None:
    if source not in NAMED_SOURCES:
        path = Path(source).expanduser().absolute()
        inside = path.is_relative_to(folder.absolute())  # then the folder can be moved, with its vectors
        source = f"./{path.relative_to(folder.absolute()).as_posix()}" if inside else str(path)
    write_state(state_file(folder, "settings"), {"vectors": source})


def chosen_source(folder: Path) -> str | None:
    """FAIRDROP_VECTORS if it is set, else what `folder` remembers, else None."""
    if source := os.environ.get("FAIRDROP_VECTORS"):
        return source
    settings = state_file(folder, "settings")
    way_out = "Choose again with `fairdrop lab --vectors SOURCE`, where SOURCE is google-news, minilm or a file."
    if not os.path.exists(settings):
        return None
    try:
        source = json.loads(settings.read_bytes())["vectors"]
        path = folder.absolute() / source
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{settings} is damaged. {way_out}") from None
    if source in NAMED_SOURCES:
        return source
    if not path.is_file():
        raise FileNotFoundError(f"This folder uses the vectors in {path}, which is no longer there. {way_out}")
    return str(path)
