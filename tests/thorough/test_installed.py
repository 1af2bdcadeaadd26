"""Install from a wheel and from a git URL into a new environment outside the checkout, and use it there.

The README's first command must also find a wheel of everything, on every common system.
"""

import os
import re
import shutil
import subprocess

import browser as tools
import pytest
import requests
import wheels
from chapter_files import ROOT, solutions
from homework import answered, save

from fairdrop_course.manifest import GLOSSARY, TALKS

UV = os.environ.get("UV") or shutil.which("uv")


@pytest.fixture(scope="module")
def fresh_clone(tmp_path_factory):
    """What uv reads of a clone. It writes its lock file here, and not in the checkout."""
    folder = tmp_path_factory.mktemp("clone")
    for name in ("pyproject.toml", "README.md", "LICENSE", "src/fairdrop/__init__.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    for name in ("notebooks", "solutions"):
        (folder / name).mkdir()
    subprocess.run([UV, "lock", "--quiet"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize(
    "system", ["x86_64-manylinux_2_28", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"]
)
def test_the_first_command_needs_no_compiler_and_no_prerelease(fresh_clone, system):
    command = [UV, "sync", "--dry-run", "--frozen", "--no-install-project", "--no-build", "--python-platform", system]
    done = subprocess.run(command, cwd=fresh_clone, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    versions = dict(re.findall(r" \+ (\S+)==(\S+)", done.stderr))
    assert {"numba", "cvxpy", "jupyterlab"} <= set(versions)
    assert {name: version for name, version in versions.items() if re.search(r"\d(a|b|rc|\.dev)\d", version)} == {}


@pytest.mark.weekly  # test_site.py installs the wheel at every change
@pytest.mark.parametrize(
    ("route", "chapter"), [("wheel", "07_deletion_game.ipynb"), ("git", "03_measuring_bias.ipynb")]
)
def test_an_installed_course_works(route, chapter, tmp_path, monkeypatch):
    def run(*command):
        done = subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    for name in ("VIRTUAL_ENV", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("FAIRDROP_VECTORS", str(wheels.paper_subset()))
    if route == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    run(UV, "venv", "--python", ">=3.11,<3.14", "env")
    run(UV, "pip", "install", "--python", "env", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    programs = tmp_path / "env" / "bin"
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.defpath}")
    assert str(tmp_path) in run(programs / "python", "-c", "import fairdrop; print(fairdrop.__file__)")

    with tools.lab(tmp_path / "mine", wheels.paper_subset(), [str(programs / "fairdrop")]) as address:
        listed = requests.get(address.format("api/contents"), timeout=60).json()["content"]
    assert sorted(entry["name"] for entry in listed) == [*(path.name for path in solutions()), GLOSSARY, *TALKS]

    save(tmp_path / "mine" / "00_start_here.ipynb", answered("00", "return v / np.linalg.norm(v)"))
    assert "✓ normalize: correct" in run(programs / "fairdrop", "progress", "mine")
    run(programs / "fairdrop", "slides", "decks")
    assert len(list((tmp_path / "decks").glob("*.html"))) == len(solutions()) + len(TALKS)
    run(programs / "jupyter", "execute", "mine/00_start_here.ipynb", f"mine/{chapter}")
