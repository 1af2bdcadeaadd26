"""The site's scripts, and the Python and vectors that they load. Third parties' files are fetched, never committed."""

import gzip
import hashlib
import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import wheels
from chapter_files import ROOT

from fairdrop import words

SITE = ROOT / "site"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
PAGE_SCRIPTS = ("site", "chapter", "search")
_LICENCES = """\
Pyodide {pyodide} is under the Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide.
It holds CPython, which is under the Python Software Foundation License.
NumPy's licences are inside python/numpy.whl.gzip.
python/minilm.npz.gzip is made from sentence-transformers/all-MiniLM-L6-v2: the whole-word rows of its input table,
minus their mean, scaled and rounded.
That model and MathJax are under the Apache License 2.0, which is in _static/mathjax/LICENSE.txt.
The licences of the editor, the search and the tools that packed them follow.
"""


class MissingTool(Exception):
    """Its message says what to install."""


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise MissingTool(
        f"The site's build needs Node.js 18 or later, with npm, and `{name}` is not on the PATH. "
        "Get it from https://nodejs.org, or with `sudo apt install nodejs npm` or `brew install node`."
    )


def install_packages(workshop: Path) -> None:
    """Make the folder `workshop`, with our scripts and the npm packages that site/package-lock.json names."""
    command = [_program("npm"), "ci", "--loglevel=error", "--prefer-offline", "--ignore-scripts", "--no-audit"]
    shutil.copytree(SITE / "scripts", workshop)
    for name in ("package.json", "package-lock.json"):
        shutil.copy(SITE / name, workshop)
    subprocess.run(command, cwd=workshop, check=True, stdout=subprocess.DEVNULL)


def _bundle(workshop: Path, script: str, target: Path, *options: str) -> None:
    """As one plain script, because a page that is opened from a folder may not import modules."""
    esbuild = [_program("node"), "node_modules/esbuild/bin/esbuild", "--bundle", "--minify", "--log-level=warning"]
    subprocess.run([*esbuild, script, f"--outfile={target.absolute()}", *options], cwd=workshop, check=True)


def _write_course(target: Path) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in (ROOT / "src", SITE / "python"):
            for path in sorted(path for path in folder.rglob("*") if path.suffix in (".py", ".json")):
                archive.write(path, path.relative_to(folder))


def _write_vectors(target: Path) -> None:
    """In 16-bit whole numbers, which are closer than 16-bit floats. `Embedding` scales each row back to length 1."""
    emb = words.load("minilm")
    scaled = emb.vectors / np.abs(emb.vectors).max(axis=1, keepdims=True) * np.iinfo(np.int16).max
    vocabulary = np.frombuffer("\n".join(emb.words).encode(), np.uint8)
    np.savez(target, words=vocabulary, vectors=scaled.round().astype(np.int16))


def write_python(workshop: Path, folder: Path) -> None:
    """All that a page fetches at the first Check, or for the first word list. Not every host compresses."""
    folder.mkdir(parents=True)
    for name in PYODIDE_FILES:
        shutil.copyfile(workshop / "node_modules" / "pyodide" / name, folder / name)
    shutil.copyfile(wheels.browser_numpy(), folder / "numpy.whl")
    _write_course(folder / "course.zip")
    _write_vectors(folder / "minilm.npz")
    _bundle(workshop, "python/worker.js", folder / "worker.js", "--format=esm")
    for path in list(folder.iterdir()):  # as .gzip, because some hosts would unpack a .gz on the way
        path.with_name(f"{path.name}.gzip").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        path.unlink()


def write_scripts(workshop: Path, python: Path, static: Path) -> None:
    """The scripts know each Python file's size, to show progress, and its hash, so that no stale copy is used."""
    files = {
        path.stem: {"bytes": path.stat().st_size, "version": hashlib.sha256(path.read_bytes()).hexdigest()[:8]}
        for path in sorted(python.iterdir())
    }
    for name in PAGE_SCRIPTS:
        _bundle(workshop, f"{name}.js", static / f"{name}.js", f"--define:PYTHON_FILES={json.dumps(files)}")


def licences(workshop: Path) -> str:
    packages = workshop / "node_modules"
    versions = json.loads((SITE / "package.json").read_bytes())["dependencies"]
    texts = [
        f"{path.parent.relative_to(packages).as_posix()}\n\n{path.read_text('utf-8')}"
        for path in sorted(packages.rglob("LICENSE*"))
    ]
    return f"\n{'-' * 80}\n".join([_LICENCES.format(pyodide=versions["pyodide"]), *texts])


def write_wheel(folder: Path) -> str:
    """The course's own wheel. Returns its name."""
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    return Path(wheel).name
