"""`fairdrop lab`: fetch the vectors, fill the learner's folder, and start JupyterLab there."""

import os
import subprocess
import sys
from pathlib import Path

from .. import words
from ..words.sources import NAMED_SOURCES
from .folder import chapters, copy_new_chapters


def _fetch_vectors(source: str | None) -> None:
    """Load the vectors once, so that no notebook waits and a bad file is reported now."""
    try:
        print(f"Word vectors: {words.load(source)}")
    except words.DownloadError as error:
        if source:
            raise
        print(f"No word vectors yet. {error}", file=sys.stderr)


def kernel_settings(source: str | None) -> dict[str, str]:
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
    _fetch_vectors(source)
    added = copy_new_chapters(folder)
    print(f"Your notebooks are in {folder} ({len(added)} added, none overwritten).", flush=True)
    command = _jupyter_command(folder, jupyter_options)
    environment = {**os.environ, **kernel_settings(source)}
    if sys.platform == "win32":  # its exec would return to the prompt while Jupyter still runs
        return subprocess.call(command, env=environment)
    os.execve(sys.executable, command, environment)  # so that Ctrl-C reaches Jupyter alone
