import ast
import importlib.util
import itertools
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "fairdrop"
COURSE = ROOT / "src" / "fairdrop_course"


def test_the_two_routes_install_the_same_things():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))["dependencies"]
    wanted = [*project["project"]["dependencies"], *project["dependency-groups"]["dev"]]
    wanted = [name for name in wanted if "sys_platform" not in name]  # pip adds these, on the systems that have them
    wanted.append("python" + project["project"]["requires-python"])
    assert sorted(re.sub(r"-(base|python)\b", "", name) for name in conda) == sorted(wanted)
    assert pip["pip"] == ["-e ."]


def test_the_first_command_installs_no_tool_that_only_contributors_need():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    installed = [*project["project"]["dependencies"], *project["dependency-groups"]["dev"]]
    assert [name for name in installed if re.match("playwright|onnxruntime|mypy|ruff|sphinx", name)] == []
    assert "default-groups" not in project["tool"]["uv"]


def test_uv_is_held_to_one_version_of_every_library_that_we_name():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    named = itertools.chain(project["project"]["dependencies"], *project["dependency-groups"].values())
    held = {pin.partition("==")[0] for pin in project["tool"]["uv"]["constraint-dependencies"]}
    assert {name.partition(">=")[0].replace("_", "-") for name in named} - held == {"pip"}


def test_importing_is_light():
    code = "import sys; from fairdrop import words, robust, models, exercises; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"gensim", "cvxpy", "numba", "matplotlib", "ipywidgets", "tokenizers"} & set(loaded)


def imported(path, within="fairdrop"):
    """The top-level package, or the part of `within`, that each import of a file names."""
    package = ".".join(path.relative_to(ROOT / "src").parent.parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            continue
        yield from (name.removeprefix(f"{within}.").split(".")[0] for name in names)


@pytest.mark.parametrize(
    ("part", "forbidden"),
    [
        ("words", {"robust", "plots", "widgets", "exercises", "matplotlib", "ipywidgets"}),
        ("robust", {"words", "plots", "widgets", "exercises", "matplotlib", "ipywidgets"}),
        ("models", {"words", "robust", "plots", "widgets", "exercises", "matplotlib", "ipywidgets"}),
        ("exercises", {"plots", "widgets", "matplotlib", "ipywidgets"}),
        ("plots", {"widgets", "exercises", "ipywidgets"}),
        ("widgets", {"exercises"}),
        ("", {"fairdrop_course"}),
    ],
)
def test_imports_point_one_way(part, forbidden):
    used = {name for path in (PACKAGE / part).rglob("*.py") for name in imported(path)}
    assert "numpy" in used and not used & forbidden


COURSE_MAY_IMPORT = {
    "manifest": set(),
    "statements": set(),
    "reading": {"manifest"},
    "checks": {"manifest"},
    "folder": {"manifest", "reading", "statements"},
    "grader": {"manifest", "reading", "statements", "checks"},
    "decks": {"manifest", "reading", "statements", "folder"},
}


@pytest.mark.parametrize("part", COURSE_MAY_IMPORT)
def test_the_courses_imports_point_one_way(part):
    paths = [*(COURSE / part).rglob("*.py"), *COURSE.glob(f"{part}.py")]
    used = {name for path in paths for name in imported(path, COURSE.name)}
    assert paths and used & {*COURSE_MAY_IMPORT, "cli"} <= {part, *COURSE_MAY_IMPORT[part]}


def test_shipped_data_is_small_and_credited():
    files = [path for path in (PACKAGE / "data").iterdir() if path.suffix in (".json", ".npz", ".xz")]
    credits = (PACKAGE / "data" / "README.md").read_text("utf-8")
    assert 0 < sum(path.stat().st_size for path in files) < 6e6
    assert all(f"`{path.name}`" in credits for path in files)


def test_the_package_gives_each_assignment_its_own_line():
    packed = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "src").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Assign) and all(isinstance(side, ast.Tuple) for side in (node.targets[0], node.value))
    ]
    assert packed == []
