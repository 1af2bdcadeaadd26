"""nbval runs every notebook, and compares its text with what is stored. This plugin adds what nbval can't do.

Each code cell is one of nbval's tests. After it come ours: its decimals, its picture, and the claim of its title.
A finished chapter runs on the paper's vectors, as it was built. A blank one runs on MiniLM, and has no stored outputs.
"""

import tempfile
from functools import partial
from pathlib import Path

import build_notebooks
import claims
import outputs
import pytest
import wheels
from nbval.plugin import IPyNbFile

TESTS = Path(__file__).parent
NEED_NO_VECTORS = ("07", "08", "09", "10", "13", "14", "A", "talk_fdrop")
NO_FONT = "Note: No installed font has"
# nbval starts a kernel beside its notebook. There, the widgets would read and write someone's word lists.
SET_UP = """
def set_up():
    import os, sys
    os.chdir({folder!r})
    os.environ["FAIRDROP_VECTORS"] = {vectors!r}
    os.environ.update({settings!r})
    sys.path.append({tests!r})

set_up()
del set_up
"""


def pytest_configure(config):
    config.option.nbval_sanitize_with = config.option.nbval_sanitize_with or str(TESTS / "nbval_sanitize.cfg")


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    collectors = yield
    return [Chapter.from_parent(parent, path=file_path) if isinstance(one, IPyNbFile) else one for one in collectors]


class Chapter(IPyNbFile):
    folder = None

    def vectors(self):
        if self.path.name.startswith(NEED_NO_VECTORS):
            return "this chapter must need no vectors"
        return "minilm" if self.path.parent.name == "notebooks" else str(wheels.paper_subset())

    def setup(self):
        build_notebooks.fetch_models()
        try:
            super().setup()
        except (RuntimeError, OSError):  # a kernel can't start if another process has just taken one of its ports
            super().setup()
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        is_blank = self.path.parent.name == "notebooks"  # and so is run as by someone with no Japanese vectors
        settings = {} if is_blank else build_notebooks.japanese_settings(self.nb)
        self.execute(
            SET_UP.format(folder=self.folder.name, vectors=self.vectors(), settings=settings, tests=str(TESTS))
        )

    def teardown(self):
        super().teardown()
        if self.folder:
            self.folder.cleanup()

    def execute(self, code):
        """Run code of our own in the chapter's kernel."""
        reply = self.kernel.kc.execute_interactive(code, store_history=False, output_hook=lambda message: None)
        if reply["content"]["status"] != "ok":
            pytest.fail("\n".join(reply["content"]["traceback"]), pytrace=False)

    def collect(self):
        for cell_test in super().collect():
            cell_test.compare_outputs = partial(compare_as_stored, cell_test.compare_outputs)
            yield cell_test
            for topic, check in self.checks_of(cell_test):
                yield AfterCell.from_parent(self, name=f"{cell_test.name}, {topic}", cell_test=cell_test, check=check)

    def checks_of(self, cell_test):
        """Each has a topic, and takes the cell's fresh outputs."""
        cell = cell_test.cell
        if cell.execution_count is None:
            yield "blank", partial(check_blank, cell)
        elif "timing" in cell.metadata.get("tags", []):
            cell_test.sanitize = outputs.without_numbers
        else:
            if outputs.DECIMAL.search(outputs.text_of(cell.outputs)):
                yield "decimals", partial(check_decimals, cell)
            if outputs.pictures(cell.outputs):
                yield "picture", partial(check_pictures, cell)
        for statement in claims.statements(cell.source):
            yield "title", lambda _, statement=statement: self.execute(statement)


def comparable(fresh):
    """Without the live widgets, which the build leaves out too, and without the advice to install a Japanese font."""
    return [output for output in build_notebooks.as_stored(fresh) if not output.get("text", "").startswith(NO_FONT)]


def compare_as_stored(compare, fresh, stored):
    return compare(comparable(fresh), stored)


class AfterCell(pytest.Item):
    def __init__(self, *, cell_test, check, **options):
        super().__init__(**options)
        self.cell_test = cell_test
        self.check = check

    def runtest(self):
        if self.cell_test.test_outputs is None:
            pytest.skip("Its cell was not run.")
        self.check(comparable(self.cell_test.test_outputs))

    def reportinfo(self):
        return self.path, 0, f"{self.path.name}::{self.name} (id {self.cell_test.cell.id})"


def changed(what):
    pytest.fail(f"{what}\nIf that is meant, run `python tools/build_notebooks.py --force CHAPTER`.", pytrace=False)


def check_decimals(cell, fresh):
    before, now = outputs.text_of(cell.outputs), outputs.text_of(fresh)
    if not outputs.same_decimals(before, now):
        changed(f"Cell {cell.id} showed\n{before}\nand now shows\n{now}")


def check_pictures(cell, fresh):
    if "_ja-" in cell.id and not build_notebooks.has_japanese_font():
        pytest.skip("The stored pictures need the font Noto Sans CJK.")
    for before, now in zip(outputs.pictures(cell.outputs), outputs.pictures(fresh), strict=True):
        if before.metadata.drawn_with != now.metadata.drawn_with:
            pytest.skip(
                f"The stored pictures need {before.metadata.drawn_with}, and this is {now.metadata.drawn_with}."
            )
        if not outputs.same_picture(before.data["image/png"], now.data["image/png"]):
            changed(f"The picture of cell {cell.id} has changed.")


def check_blank(cell, fresh):
    assert [output.text for output in fresh if output.get("name") == "stderr"] == []
    assert outputs.text_of(fresh).count("not started") == cell.source.count("@exercise\n")
    if cell.id == "11-21":
        assert outputs.verdicts(fresh)["β, receptionist and softball, %"] == "**Differs**"
