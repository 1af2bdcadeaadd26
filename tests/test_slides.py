import re

import pytest
from chapter_files import ROOT, number, read, solutions

from fairdrop import cli
from fairdrop.classroom import decks


@pytest.mark.parametrize("path", solutions(), ids=number)
def test_a_deck_has_every_picture_and_notes_for_every_slide(path):
    notebook = read(path)
    deck = list(decks.slides_of(notebook))
    pictures = sum(
        "image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    )
    assert sum("<img" in slide.body for slide in deck) == pictures
    assert len(deck) >= 8 and all(slide.notes.strip() for slide in deck)
    listings = [
        found for slide in deck for found in re.findall(r'(?s)<pre style="font-size: (\d+)px">(.*?)</pre>', slide.body)
    ]
    assert listings and all(int(size) >= 20 and text and "Edit the cell" not in text for size, text in listings)


def test_dollars_in_code_are_not_maths():
    page = decks.to_html("`$a$` and $a_1 * b_1 * c$")
    assert "<code>$a$</code>" in page and page.count("<math") == 1 and "<em>" not in page


def test_decks_replace_decks_and_nothing_else(tmp_path, capsys):
    (tmp_path / "11_capstone.html").write_text("my export")
    assert cli.main(["slides", str(tmp_path)]) == 1 and "not a deck" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my export"]
    assert [cli.main(["slides", str(tmp_path / "new" / "decks")]) for _ in range(2)] == [0, 0]
    assert sorted(path.name for path in (tmp_path / "new" / "decks").iterdir()) == [
        f"{p.stem}.html" for p in solutions()
    ]


@pytest.mark.parametrize("path", solutions(), ids=number)
def test_each_chapter_has_a_guide(path):
    assert re.findall("^## (.*)", (ROOT / "lessons" / f"{path.stem}.md").read_text("utf-8"), re.MULTILINE) == [
        *("Goals", "In the paper", "Timed plan", "Live demonstration", "Common misconceptions"),
        "Questions for a reading group",
    ]
