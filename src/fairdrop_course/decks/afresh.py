"""`fairdrop slides --run`. Widgets and cells write files, so the notebook runs among copies of its neighbours."""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError
from traitlets.config import Config

from fairdrop._files import state_file
from fairdrop._inputs import InputError
from fairdrop.words._loading.choice import chosen

from ..folder.lab import kernel_settings
from ..reading import Notebook, source
from .faults import cell_name, errors_in
from .running import Runner

SMALL_FILE = 20_000_000  # bytes


def _copy_neighbours(notebook: Notebook, folder: Path, copy: Path) -> None:
    """The widgets' lists, each small file or package, and each large file or folder that starts a path in the code."""
    code = "\n".join(source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    named = {".fairdrop", *re.findall(r"""(?<=["'])(?:\./)?([^"'/\\\n]+)""", code)}
    for path in folder.iterdir():
        if os.path.isdir(path) and (path.name in named or os.path.isfile(path / "__init__.py")):
            shutil.copytree(path, copy / path.name, ignore_dangling_symlinks=True)
        elif path.is_file() and (path.name in named or path.stat().st_size < SMALL_FILE):
            shutil.copy(path, copy)


def _course_folder(folder: Path) -> Path:
    """`fairdrop lab` gives its folder's vectors to the notebooks in the folders below, too."""
    return next((one for one in (folder, *folder.parents) if state_file(one, "settings").exists()), folder)


def run_afresh(saved: Notebook, path: Path, store: Path) -> Notebook:
    """A copy of the notebook at `path`, with new outputs. Its widgets' frames go into `store`."""
    folder = path.absolute().parent
    settings = kernel_settings(chosen(_course_folder(folder)))
    notebook = nbformat.v4.reads(json.dumps(saved))
    for cell in notebook.cells:
        cell.update(outputs=[], execution_count=None)
    runner = Runner(notebook, kernel_name="python3", config=Config(KernelManager={"transport_encryption": "auto"}))
    runner.shutdown_kernel = "immediate"  # or after Ctrl-C the kernel prints a traceback of its own
    print(f"Running {path}", file=sys.stderr)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        _copy_neighbours(notebook, folder, Path(copy))
        try:
            runner.run_all(Path(copy), settings, store)
        except CellExecutionError:
            raise InputError(f"No deck was written. In {path}, {errors_in(notebook)[-1]}") from None
        except DeadKernelError:
            cell = cell_name(runner.place + 1, notebook.cells[runner.place])
            raise InputError(f"No deck was written. In {path}, the kernel died in {cell}.") from None
    return notebook
