"""What Shift-Tab and the manual say. pytest itself runs the docstrings' examples."""

import contextlib
import doctest
import inspect
import re

import pytest
import wheels
from chapter_files import ROOT
from surface import public_objects

from fairdrop import words

PUBLIC = public_objects()
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("lessons/*.md"))]
EXAMPLE = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def described(thing, heading):
    """The names that a section of the docstring explains."""
    section = re.search(rf"^{heading}:\n((?:    .*\n?)+)", inspect.getdoc(thing), re.MULTILINE)
    entries = re.findall(r"^    (\w+(?:, \w+)*): \S", section[1], re.MULTILINE) if section else []
    return {name for entry in entries for name in entry.split(", ")}


def is_taught(name):
    """All that a user calls, except what belongs to no one chapter."""
    part, _, own_name = name.removeprefix("fairdrop.").partition(".")
    is_called = "Example:" in PUBLIC[name].__doc__
    is_general = own_name in ("", "Chart", "Explorer", "require_english", "translate")
    return is_called and not is_general and part != "exercises"


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_explains_each_argument_and_the_result_and_has_an_example(name):
    thing, text = PUBLIC[name], inspect.getdoc(PUBLIC[name])
    if inspect.isclass(thing) and issubclass(thing, BaseException):
        assert thing.__doc__
        return
    signature = inspect.signature(thing)
    is_result = inspect.isclass(thing) and "Parameters:" not in text  # only the package makes one
    assert described(thing, "Attributes" if is_result else "Parameters") == set(signature.parameters)
    assert is_result or "Example:\n" in text
    if inspect.isfunction(thing) and signature.return_annotation is not None:
        assert "Returns:\n" in text


@pytest.mark.parametrize("name", [name for name in PUBLIC if is_taught(name)])
def test_a_docstring_leads_to_a_section_of_a_chapter(name):
    where, section = re.search(
        r" in (chapter \d+|the audit)(?:, “(.*)”)?\.$", PUBLIC[name].__doc__, re.MULTILINE
    ).groups()
    number = "B" if where == "the audit" else where.split()[1].zfill(2)
    text = next(ROOT.glob(f"chapters/{number}_*.py")).read_text("utf-8")
    headings = re.findall(r"^# ## (?:optional .*?: )?(.*)", text.lower(), re.MULTILINE)
    assert section.lower() in headings if section else name.removeprefix("fairdrop.") in text


def test_the_api_page_names_everything_public():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in PUBLIC if not re.search(rf"`(fairdrop\.)?{name.rpartition('.')[2]}\b", page)] == []


def test_links_in_the_docs_lead_somewhere():
    links = [page.parent / to for page in PAGES for to in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert len(links) > 50 and [link for link in links if not link.exists()] == []


def test_the_files_that_the_chapters_and_docs_name_exist():
    text = "\n".join(path.read_text("utf-8") for path in [*PAGES, *ROOT.glob("chapters/*.py")])
    named = set(re.findall(r"`([\w/]+/\w+\.py)`", text))
    folders = [ROOT, ROOT / "src", ROOT / "src" / "fairdrop", ROOT / "src" / "fairdrop_course"]
    missing = {name for name in named if not any((folder / name).exists() for folder in folders)}
    assert len(named) > 5 and missing == set()


@pytest.fixture
def readers_folder(tmp_path, monkeypatch, paper):
    """The files that the docs imagine their reader to have."""
    monkeypatch.setenv("FAIRDROP_VECTORS", str(wheels.paper_subset()))
    with contextlib.chdir(tmp_path):
        words.save_vectors(words.Embedding(paper.words[:3000], paper.vectors[:3000, :100]), "glove.6B.100d.txt")
        yield


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda page: f"{page.parent.name}/{page.name}",
)
def test_the_examples_of_a_page_run_in_order(page, readers_folder):
    namespace = {}
    for example in EXAMPLE.findall(page.read_text("utf-8")):
        if example.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(example, namespace, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            namespace.update(test.globs)
        else:
            exec(example, namespace)
    assert "words" in namespace or "robust" in namespace
    if page.name == "own-data.md":
        exported = words.load("debiased.bin")
        leans = {word: exported.cosine(word, "he") - exported.cosine(word, "she") for word in exported.words}
        assert min(leans["father"], leans["son"], -leans["mother"]) > 0.05 and abs(leans["teacher"]) < 1e-3
        assert namespace["errors"].max() < 0.15
