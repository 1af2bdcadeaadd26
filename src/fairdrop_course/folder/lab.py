"""`fairdrop lab`: fetch the vectors, fill the learner's folder, and start JupyterLab there."""

import os
import subprocess
import sys
from pathlib import Path

from fairdrop import words
from fairdrop._inputs import whole_number
from fairdrop.words._loading.choice import Choice, anchored, chosen, remember
from fairdrop.words._loading.sources import has_fallen_back, load_source, retry_default

from ..manifest import chapters
from .copies import copy_new_chapters
from .update import is_behind


def _fetch_vectors(choice: Choice, is_required: bool) -> None:
    """Load what the folder's notebooks will load, so that none of them waits."""
    if choice.source is None and has_fallen_back():
        retry_default()
    try:
        print(f"Word vectors: {load_source(*choice)}")
    except words.DownloadError as error:
        if is_required:
            raise
        print(f"No word vectors yet. {error}", file=sys.stderr)  # the FDROP chapters can do without


def kernel_settings(choice: Choice) -> dict[str, str]:
    """The variables that kernels need. They start in another folder, where a relative path means something else."""
    settings = {}
    if cache := os.environ.get("FAIRDROP_CACHE"):
        settings["FAIRDROP_CACHE"] = str(Path(cache).expanduser().absolute())
    if choice.source:
        settings["FAIRDROP_VECTORS"] = anchored(choice.source)
    if choice.source or choice.limit:
        settings["FAIRDROP_LIMIT"] = str(choice.limit or "")
    return settings


def _jupyter_command(folder: Path, options: list[str]) -> list[str]:
    command = [sys.executable, "-m", "jupyterlab"]
    command.append(f"--ServerApp.root_dir={folder.absolute()}")
    command.append(f"--LabApp.default_url=/lab/tree/{chapters()[0].path.name}")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and "--allow-root" not in options:
        command.append("--allow-root")
    return command + options


def open_lab(folder: Path, asked: Choice, jupyter_options: list[str]) -> int:
    """Returns Jupyter's exit code on Windows. Elsewhere this process becomes Jupyter, and never returns."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Give a folder for your copies of the notebooks.")
    choice = asked if asked.source else chosen(folder)
    if asked.limit is not None:
        choice = choice._replace(limit=whole_number("--limit", asked.limit, 1))
    is_named = bool(asked.source or os.environ.get("FAIRDROP_VECTORS"))
    _fetch_vectors(choice, is_required=is_named)  # a bad file stops us here, before anything is written
    added = copy_new_chapters(folder)
    if any(asked):
        remember(folder, choice)
    print(f"Your notebooks are in {folder} ({len(added)} added, none overwritten).", flush=True)
    if is_behind(folder):
        command_line = f'fairdrop update "{folder}"'
        print(f"The course has corrections for them. To get those and keep your work, run: {command_line}", flush=True)
    command = _jupyter_command(folder, jupyter_options)
    environment = {**os.environ, **kernel_settings(choice)}
    if sys.platform == "win32":  # its exec would return to the prompt while Jupyter still runs
        return subprocess.call(command, env=environment)
    os.execve(sys.executable, command, environment)  # so that Ctrl-C reaches Jupyter alone
