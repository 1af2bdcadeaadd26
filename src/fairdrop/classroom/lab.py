"""`fairdrop lab`: fetch the vectors, fill the learner's folder, and start JupyterLab there."""

import os
import subprocess
import sys
from pathlib import Path

from .. import words
from .._course import chapters
from ..words.choice import NAMED_SOURCES, chosen_source, remember_source
from ..words.sources import FALLBACK, has_fallen_back, load_source
from .folder import copy_new_chapters
from .update import is_behind


def _fetch_vectors(folder: Path) -> str | None:
    """Load what the folder's notebooks will load, so that none of them waits. Returns the source that it remembers."""
    remembered = chosen_source(folder)
    if remembered is None and has_fallen_back():
        print(f"Note: An earlier download failed. {FALLBACK}")
    try:
        print(f"Word vectors: {load_source(remembered)}")
    except words.DownloadError as error:  # the FDROP chapters can do without
        print(f"No word vectors yet. {error}", file=sys.stderr)
    return remembered


def _kernel_settings(source: str | None) -> dict[str, str]:
    """The variables that kernels need. They start in another folder, where a relative path means something else."""
    settings = {}
    if cache := os.environ.get("FAIRDROP_CACHE"):
        settings["FAIRDROP_CACHE"] = str(Path(cache).expanduser().absolute())
    if source:
        settings["FAIRDROP_VECTORS"] = source if source in NAMED_SOURCES else str(Path(source).expanduser().absolute())
    return settings


def _jupyter_command(folder: Path, options: list[str]) -> list[str]:
    command = [sys.executable, "-m", "jupyterlab"]
    command.append(f"--ServerApp.root_dir={folder.absolute()}")
    command.append(f"--LabApp.default_url=/lab/tree/{chapters()[0].name}")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and "--allow-root" not in options:
        command.append("--allow-root")
    return command + options


def open_lab(folder: Path, source: str | None, jupyter_options: list[str]) -> int:
    """Returns Jupyter's exit code on Windows. Elsewhere this process becomes Jupyter, and never returns."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Give a folder for your copies of the notebooks.")
    named = source or os.environ.get("FAIRDROP_VECTORS")
    if named:
        print(f"Word vectors: {words.load(named)}")  # a bad file stops us here, before anything is written
    added = copy_new_chapters(folder)
    if source:
        remember_source(folder, source)
    if not named:
        named = _fetch_vectors(folder)
    print(f"Your notebooks are in {folder} ({len(added)} added, none overwritten).", flush=True)
    if is_behind(folder):
        command_line = f'fairdrop update "{folder}"'
        print(f"The course has corrections for them. To get those and keep your work, run: {command_line}", flush=True)
    command = _jupyter_command(folder, jupyter_options)
    environment = {**os.environ, **_kernel_settings(named)}
    if sys.platform == "win32":  # its exec would return to the prompt while Jupyter still runs
        return subprocess.call(command, env=environment)
    os.execve(sys.executable, command, environment)  # so that Ctrl-C reaches Jupyter alone
