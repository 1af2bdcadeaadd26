"""From the platform's zip to a mark for each student, and to Moodle's worksheet."""

import csv
import html
import re
import unicodedata
import zipfile
from pathlib import PurePosixPath
from types import SimpleNamespace

import pytest
from homework import HINGE, RIGHT, answered, code, grade, marked, read_table, save, solved, with_helper, zipped

from fairdrop import InputError
from fairdrop_course.grader import delivery
from fairdrop_course.grader.owners import Student, owners
from fairdrop_course.grader.worksheet import Worksheet
from fairdrop_course.manifest import chapters_numbered

LENGTH = "def length(v): return (v @ v) ** 0.5"
ENGLISH = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments"
JAPANESE = "ID,氏名,ステータス,評点,最大評点,評定は変更可能です。,最終更新日時 (評定),フィードバックコメント"


def scores(rows):
    return {name: (row["id"], int(row["correct"]), int(row["exercises"]), row["missing"]) for name, row in rows.items()}


@pytest.fixture
def moodle(tmp_path):
    entries = {
        "Resubmits_11_assignsubmission_file/07.ipynb": answered("07", HINGE),
        "Resubmits_11_assignsubmission_file/07 (1).ipynb": answered("07", "return y"),
        "Resubmits_11_assignsubmission_file/00.ipynb": answered("00", RIGHT),
        "=山田_12_assignsubmission_file/all.zip": zipped({"hw/00.ipynb": answered("00", "print('<b>&'); return v")}),
        "Copies_13_assignsubmission_file/07.ipynb": solved("07").cells,
        "Copies_13_assignsubmission_file/00.pdf": "%PDF",
    }
    (tmp_path / "class.zip").write_bytes(zipped(entries))
    return tmp_path / "class.zip"


def test_the_best_copy_counts_and_a_missing_chapter_counts_against(moodle, capsys):
    rows = marked(moodle)
    expected = {"Resubmits": ("11", 2, 7, ""), "'=山田": ("12", 0, 7, "07"), "Copies": ("13", 6, 7, "00")}
    assert scores(rows) == expected
    assert "2 of 7    Resubmits (11)" in capsys.readouterr().out
    assert "BEGIN SOLUTION" in rows["Copies"]["look at"] and not rows["Resubmits"]["look at"]
    assert "00.pdf" in rows["Copies"]["feedback"] and "BEGIN SOLUTION" not in rows["Copies"]["feedback"]
    assert "normalize: wrong" in rows["'=山田"]["feedback"]
    assert scores(marked(moodle, "--chapters", "00", "03"))["Resubmits"] == ("11", 1, 5, "03")


def test_the_optional_sections_can_be_left_out(tmp_path):
    save(tmp_path / "in" / "a" / "06.ipynb", solved("06").cells)
    assert scores(marked(tmp_path / "in", "--core")) == {"a": ("", 4, 4, "")}


def test_a_second_run_keeps_the_lecturers_edits(moodle):
    marked(moodle)
    edited = {}
    for name in ["grades.csv", "students.csv"]:
        path = moodle.with_name(name)
        edited[path] = path.read_bytes().replace(b'"', b"") + b"my own note\r\n"
        path.write_bytes(edited[path])
    for _ in range(2):
        marked(moodle)
    for path, content in edited.items():
        assert [one.read_bytes() for one in path.parent.glob(f"{path.stem}-*")] == [content]


def owners_of(names):
    """A notebook is chapter 12, unless its name has 00."""
    start, search = chapters_numbered(["00", "12"])
    chapters = [(start if "00_" in name else search) if name.endswith(".ipynb") else None for name in names]
    return owners(list(zip(map(PurePosixPath, names), chapters, strict=True)))


@pytest.mark.parametrize(
    "names",
    [
        ["week1/A/12.ipynb", "week1/B/12.ipynb", "week2/A/12.ipynb"],
        ["week1/A/12.ipynb", "week1/B/00_.ipynb", "week2/A/12.ipynb"],
        ["monday.zip/12_A.ipynb", "monday.zip/12_B.ipynb", "friday.zip/12_C.ipynb"],
    ],
)
def test_a_folder_that_may_hold_several_students_combines_nothing_and_says_so(names):
    found = owners_of(names)
    assert len(set(found)) == 3 and found[0].doubt and found[1].doubt


@pytest.mark.parametrize(
    "expected",
    [
        {"aa_601_7001_hw.zip/07.ipynb": "aa", "bb_LATE_602_7002_hw.zip/07.ipynb": "bb"},
        {"anon_k3Xp9_9001_00_start_here.ipynb": "anon k3Xp9", "anon_k3Xp9_9501_helpers.py": "anon k3Xp9"},
        {"ito_2024_12_search.ipynb": "ito_2024", "00_start_here - ito_2024.ipynb": "ito_2024", "helpers.py": None},
        {"12_search_s24-1.ipynb": "s24-1", "00_start_here_s24-2.ipynb": "s24-2", "00_s24-2 (1).ipynb": "s24-2 (1)"},
        {"12_search_राम.ipynb": "राम", "00_start_here_रीमा.ipynb": "रीमा"},
        {"12_search_Zoë.ipynb": "Zoë", unicodedata.normalize("NFD", "00_start_here_Zoë.ipynb"): "Zoë"},
        {"B_12_3_00_start_here.ipynb": "B_12_3", "B_12_4_12_search.ipynb": "B_12_4"},
        {"b_12_3_00_start_here.ipynb": "b_12_3", "b_12_4_00_start_here.ipynb": "b_12_4"},
        {"b_12_3_00_start_here.ipynb": "b_12_3", "b_12_3_12_search.ipynb": "b_12_3"},
        {"12_search (2).ipynb": "12_search (2).ipynb", "00_start_here (2).ipynb": "00_start_here (2).ipynb"},
        {"ann/hw_1_2_12.ipynb": "ann", "bo/hw_1_3_12.ipynb": "bo"},
        {"aa_601_7001_12_search.ipynb": "aa", "bb_602_link.html": "bb", "cc_LATE_603_text.html": "cc"},
        {"12_search.ipynb": "12_search.ipynb", "Copy of 12_search (1).ipynb": "Copy of 12_search (1).ipynb"},
        {"week/ann/12.ipynb": "ann", "week/ann/run_1_2_out.csv": "ann", "week/bo.zip/x/12.ipynb": "bo"},
        {"CS_2026_1_hw/Ann Lee_5_assignsubmission_file_12.ipynb": "Ann Lee", "Bo_6_assignsubmission_file/a.pdf": "Bo"},
        {"ann/hw_2026_12_29_final.ipynb": "ann", "bo/hw_2026_12_29_final.ipynb": "bo"},
        {"a.zip/Ann_5_assignsubmission_file/12.ipynb": "Ann", "b.zip/Bo_5_assignsubmission_file/12.ipynb": "Bo"},
        {"1/a_1_70_x.ipynb": "a", "1/b_2_71_x.ipynb": "b", "2/a_1_90_x.ipynb": "a", "2/b_2_91_x.ipynb": "b"},
    ],
)
def test_whose_a_file_is(expected):
    found = owners_of(expected)
    assert [student and student.name for student in found] == list(expected.values())
    assert len(set(found)) == len(set(expected.values()))


def test_each_hand_in_finds_its_own_files_under_canvass_names(tmp_path):
    reads = [code("power = int(open('my data.txt').read())"), *answered("00", "return v / (v @ v) ** (1 / power)")]
    entries = {
        "anon_k3Xp9_9001_00_start_here.ipynb": with_helper(),
        "anon_k3Xp9_9501_helpers.py": LENGTH,
        "anon_zzzzz_9002_00_start_here.ipynb": with_helper(),
        "cc_603_7003_00_start_here-1.ipynb": reads,
        "cc_603_7004_my data-1.txt": "2",
        "dd_604_7005_00_start_here.ipynb": reads,
        "dd_604_7006_my data.txt": "1",
        "aa_601_7001_hw.zip": zipped({"00.ipynb": with_helper(), "helpers.py": LENGTH, "__MACOSX/._00.ipynb": ""}),
        "bb_602_7002_hw.zip": zipped({"hw\\00.ipynb": with_helper(), "hw\\helpers.py": "length = len"}),
    }
    (tmp_path / "submissions.zip").write_bytes(zipped(entries))
    correct = {row["id"]: row["correct"] for row in marked(tmp_path / "submissions.zip").values()}
    assert correct == {"k3Xp9": "1", "zzzzz": "0", "603": "1", "604": "0", "601": "1", "602": "0"}


def test_no_students_folder_is_left_out(tmp_path, link):
    for folder in ["elsewhere", "in/before-update-x", "in/.dot"]:
        save(tmp_path / folder / "00.ipynb", answered("00", RIGHT))
    link(tmp_path / "in" / "linked", tmp_path / "elsewhere")
    (tmp_path / "in" / "empty").mkdir()
    correct = {name: row["correct"] for name, row in marked(tmp_path / "in").items()}
    assert correct == {"linked": "1", "before-update-x": "1", ".dot": "1", "empty": "0"}


def zipped_on_windows(entries, encoding):
    """With names in a code page, and no flag for UTF-8, which `zipfile` itself never writes."""
    names = {bytes([65 + place]) * len(name.encode(encoding)): name for place, name in enumerate(entries)}
    content = zipped({filler.decode(): entries[name] for filler, name in names.items()})
    for filler, name in names.items():
        content = content.replace(filler, name.encode(encoding))
    return content


def test_a_zip_from_a_japanese_or_chinese_windows_loses_no_student_and_no_helper(tmp_path, capsys):
    # The second byte of 能, 十, 表 and 許 is a backslash, and ア and ヂ differ as A and a do.
    bodies = {"能登": "return v", "能見": RIGHT, "十河": "return v", "ア": RIGHT, "ヂ": "return v"}
    entries = {f"提出/{name}/00.ipynb": answered("00", body) for name, body in bodies.items()}
    for name, encoding, stem in [("山田", "cp932", "発表" * 40), ("許", "cp950", "許功蓋")]:
        files = {f"{name}/{stem}.ipynb": with_helper(), f"{name}/helpers.py": LENGTH}
        entries[f"提出/{name}.zip"] = zipped_on_windows(files, encoding)
    (tmp_path / "class.zip").write_bytes(zipped_on_windows(entries, "cp932"))
    expected = {"能登": "0", "能見": "1", "十河": "0", "ア": "1", "ヂ": "0", "山田": "1", "許": "1"}
    assert sorted(row["correct"] for row in marked(tmp_path / "class.zip").values()) == sorted(expected.values())
    assert "--zip-encoding" in capsys.readouterr().out
    rows = marked(tmp_path / "class.zip", "--zip-encoding", "cp932")
    assert {name: row["correct"] for name, row in rows.items()} == expected


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_entry_lands_outside_or_on_another(tmp_path):
    outside = tmp_path / "outside.txt"
    climbing = "../" * 12 + str(outside).lstrip("/")
    (tmp_path / "a.zip").write_bytes(zipped({str(outside): "1", "..\\..\\b.txt": "2"}))
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        link = zipfile.ZipInfo("link")
        link.external_attr = 0o120777 << 16
        for name, content in [(climbing, "3"), ("b.txt", "4"), (link, str(tmp_path))]:
            archive.writestr(name, content)
    (tmp_path / "ours").mkdir()
    files = delivery.Delivery(tmp_path / "ours").files(tmp_path / "a.zip")
    assert sorted(file.path.read_text() for file in files) == sorted(["1", "2", "3", "4", str(tmp_path)])
    assert all(file.path.resolve().is_relative_to(tmp_path / "ours") for file in files) and not outside.exists()


def test_a_students_bad_zip_costs_only_that_student(tmp_path, monkeypatch):
    monkeypatch.setattr(delivery, "INNER_ZIP", delivery.Size(files=5, megabytes=1))
    good = zipped({"00.ipynb": answered("00", RIGHT)})
    bad = {
        "large": (zipped({"a": "0" * 2_000_000}), "1 MB"),
        "many": (zipped(dict.fromkeys("abcdef", "")), "5 files"),
        "deep": (zipped({"b.zip": zipped({"c.zip": good})}), "too deep"),
        "cut": (good[:-30], "can't be unpacked"),
        "bzip": (zipped({"a": ""}, zipfile.ZIP_BZIP2), "another method"),
    }
    entries = {f"{name}.zip": content for name, (content, _) in bad.items()}
    (tmp_path / "class.zip").write_bytes(zipped({**entries, "good.zip": good}))
    rows = marked(tmp_path / "class.zip")
    assert rows.pop("good")["correct"] == "1"
    assert {name: bad[name][1] in row["feedback"] for name, row in rows.items()} == dict.fromkeys(bad, True)


@pytest.mark.parametrize("entries", [{"a": "0" * 2_000_000}, {f"{i}.zip": zipped({"a": "0" * 600_000}) for i in "ab"}])
def test_a_class_past_the_limit_is_refused(tmp_path, monkeypatch, capsys, entries):
    monkeypatch.setattr(delivery, "WHOLE_CLASS", delivery.Size(files=5, megabytes=1))
    (tmp_path / "class.zip").write_bytes(zipped(entries))
    assert grade(tmp_path / "class.zip") == 1 and "1 MB" in capsys.readouterr().err


def worksheet(folder, headings=ENGLISH, word="Participant ", maximum="14.00", delimiter=",", columns=8):
    given = {13: maximum}
    rows = [headings.split(",")]
    for number, name in [(12, "=山田"), (13, "Copies"), (11, "Resubmits"), (99, "Absent, Very")]:
        rows.append([f"{word}{number}", name, "Submitted", given.get(number, ""), maximum, "Yes", "-", ""])
    with (folder / "Worksheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(row[:columns] for row in rows)
    return folder / "Worksheet.csv"


@pytest.mark.parametrize(
    ("form", "grades"),
    [
        ({}, ["0.00", "14.00", "4.00", ""]),
        ({"headings": JAPANESE, "word": "参加者", "maximum": "14,00", "delimiter": ";"}, ["0,00", "14,00", "4,00", ""]),
    ],
)
def test_the_worksheet_is_filled_and_the_rest_of_it_stays(moodle, capsys, form, grades):
    path = worksheet(moodle.parent, **form)
    before = path.read_bytes()
    with zipfile.ZipFile(moodle, "a") as archive:
        archive.writestr("Absent, Very_98_assignsubmission_file/a.pdf", "")
    feedback = marked(moodle, "--worksheet", path)["'=山田"]["feedback"]
    table = read_table(moodle.with_name("Worksheet-graded.csv"))
    rows = [list(row.values()) for row in table]
    assert list(table[0]) == form.get("headings", ENGLISH).split(",") and path.read_bytes() == before
    assert [row[3] for row in rows] == grades
    assert [row[1] for row in rows] == ["'=山田", "Copies", "Resubmits", "Absent, Very"]
    assert {row[6] for row in rows} == {"-"} and [bool(row[7]) for row in rows] == [True, False, True, False]
    assert "<b>" in feedback and set(re.findall(r"</?(\w+)>", rows[0][7])) == {"pre", "br"}
    assert html.unescape(rows[0][7].replace("<br>", "\n")) == f"<pre>{feedback}</pre>"
    printed = capsys.readouterr().out
    assert "Absent, Very, with 0 of 7" in printed and "99, Absent, Very" in printed


DATE = "Montag, 7. Dezember 2026, 09:05"
ANA = Student("Ana", "Ana O Neil", "11", "Moodle")


def sheet_of(folder, before_grade, after_maximum, maximum="100"):
    """In no language that we know, with two participants."""
    people = [["Teilnehmer/in11", "Ana O'Neil"], ["Teilnehmer/in12", "Bo"]]
    rows = [[*person, *before_grade, "", maximum, *after_maximum] for person in people]
    with (folder / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[f"Spalte {i}" for i in range(len(rows[0]))], *rows])
    return Worksheet(folder / "sheet.csv")


@pytest.mark.parametrize("maximum", ["100", "7,5"])
@pytest.mark.parametrize("before_grade", [["Abgegeben"], ["", "7", "20261234567", "Abgegeben", ""]])
@pytest.mark.parametrize(
    ("after_maximum", "feedback"),
    [
        (["Ja", DATE, "-", ""], 3),
        (["Ja", DATE, "-", "", "Vektoren: Keine"], 3),
        (["Unbewertet", "Ja", DATE, "42", "-", "Gut", "Vektoren: Keine"], 5),
        (["Ja", DATE, "Ana O'Neil", "-", ""], 4),
        (["Ja", DATE, "-", "Vektoren: Keine"], None),
        (["Ja", DATE, "", "-"], None),
    ],
)
def test_columns_are_known_by_moodles_order(tmp_path, maximum, before_grade, after_maximum, feedback):
    sheet = sheet_of(tmp_path, before_grade, after_maximum, maximum)
    sheet.check({ANA})
    mark = SimpleNamespace(student=ANA, correct=1, exercises=2, missing="", to_look_at="", feedback="Fine.")
    _, ana, bo = sheet.filled([mark])
    expected = [*before_grade, "50.00" if maximum == "100" else "3,75", maximum, *after_maximum]
    if feedback:
        expected[len(before_grade) + 2 + feedback] += "<pre>Fine.</pre>"
    assert ana[2:] == expected and bo == sheet.rows[1]
    assert any("No feedback" in line for line in sheet.remarks([mark])) == (feedback is None)


def test_a_groups_number_is_not_taken_for_a_participants(tmp_path):
    sheet = sheet_of(tmp_path, ["Abgegeben", "team_red"], ["Ja", DATE, "-", ""])
    group = Student("red", "team red", "11", "Moodle")
    assert not sheet.has(group) and sheet.has(Student("blind", "Teilnehmerin", "11", "Moodle"))
    with pytest.raises(InputError, match="by groups"):
        sheet.check({group})


def test_no_doubtful_grade_is_uploaded(tmp_path, capsys):
    hand_ins = {
        "Sure": {"00.ipynb": answered("00", RIGHT), "essay.pdf": "%PDF"},
        "Wrong": {"00.ipynb": answered("00", "return v")},
        "Printed": {"00.pdf": "%PDF"},
        "Exported": {"00.py": "def normalize(v): ..."},
        "Copies": {"00.ipynb": solved("00").cells},
        "Unrun": {"00.ipynb": answered("00", "return v"), "final.ipynb": answered("00", "import absent")},
        "Damaged": {"00.ipynb": answered("00", "return v"), "final.ipynb": '{"cells": ['},
    }
    rows = [ENGLISH]
    entries = {}
    for number, (name, files) in enumerate(hand_ins.items()):
        rows.append(f"Participant {number},{name},Submitted,,10.00,Yes,-,")
        entries |= {f"{name}_{number}_assignsubmission_file/{file}": content for file, content in files.items()}
    (tmp_path / "class.zip").write_bytes(zipped(entries))
    (tmp_path / "sheet.csv").write_text("\n".join(rows), encoding="utf-8")
    students = marked(tmp_path / "class.zip", "--worksheet", tmp_path / "sheet.csv")
    filled = {row["Full name"]: row["Grade"] for row in read_table(tmp_path / "sheet-graded.csv") if row["Grade"]}
    assert filled == {"Sure": "10.00", "Wrong": "0.00"}
    listed = capsys.readouterr().out.partition("students.csv")[2]
    for name in hand_ins.keys() - filled.keys():
        assert students[name]["look at"] and re.search(f"{name}, .*{re.escape(students[name]['look at'])}", listed)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.encode("utf-16"), "UTF-8"),
        (lambda text: b"", "no students"),
        (lambda text: text.replace("Participant 12", "Yamada").encode(), "no identifier"),
        (lambda text: text.replace("Participant 12", "Participant 11").encode(), "two rows"),
        (lambda text: text.replace("14.00", "").encode(), "no maximum grade"),
        (lambda text: text.replace("Submitted,,", "Submitted,Pass,").encode(), "not numbers"),
        (lambda text: text.replace("=山田", "a,b").encode(), "row 2 has 9 cells"),
        (lambda text: text.replace("Participant ", "Participant 5").encode(), "same assignment"),
    ],
)
def test_a_worksheet_that_cant_be_used_is_refused_before_any_grading(moodle, capsys, change, cause):
    path = worksheet(moodle.parent)
    path.write_bytes(change(path.read_text("utf-8-sig")))
    assert grade(moodle, "--worksheet", path) == 1
    message = capsys.readouterr().err
    assert cause in message and "Grading" not in message and not moodle.with_name("Worksheet-graded.csv").exists()


def test_one_stray_chapter_does_not_lower_every_uploaded_grade(moodle, capsys):
    with zipfile.ZipFile(moodle, "a") as archive:
        archive.writestr("Copies_13_assignsubmission_file/more.zip", zipped({"03.ipynb": answered("03")}))
    assert grade(moodle, "--worksheet", worksheet(moodle.parent)) == 1
    assert "--chapters" in capsys.readouterr().err
