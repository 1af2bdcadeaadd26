"""From the platform's zip to a mark for each student, and to Moodle's worksheet."""

import csv
import html
import re
import sys
import zipfile
from pathlib import PurePosixPath

import pytest
from homework import HINGE, RIGHT, answered, code, graded, marked, read_table, save, solved, with_helper, zipped

from fairdrop_course import cli
from fairdrop_course.grader import delivery
from fairdrop_course.grader.owners import owners
from fairdrop_course.manifest import chapters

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


@pytest.mark.parametrize(
    "expected",
    [
        {"aa_601_7001_hw.zip/07.ipynb": "aa", "bb_LATE_602_7002_hw.zip/07.ipynb": "bb"},
        {"anon_k3Xp9_9001_00_start_here.ipynb": "anon k3Xp9", "anon_k3Xp9_9501_helpers.py": "anon k3Xp9"},
        {"ito_2024_12_search.ipynb": "ito 2024", "12_search_ito_2024 (1).ipynb": "ito 2024", "helpers.py": None},
        {"12_search.ipynb": "12_search.ipynb", "Copy of 12_search (1).ipynb": "Copy of 12_search (1).ipynb"},
        {"week/ann/12.ipynb": "ann", "week/ann/run_1_2_out.csv": "ann", "week/bo.zip/x/12.ipynb": "bo"},
        {"CS_2026_1_hw/Ann Lee_5_assignsubmission_file_12.ipynb": "Ann Lee", "Bo_6_assignsubmission_file/a.pdf": "Bo"},
        {"ann/hw_2026_12_29_final.ipynb": "ann", "bo/hw_2026_12_29_final.ipynb": "bo"},
        {"a.zip/Ann_5_assignsubmission_file/12.ipynb": "Ann", "b.zip/Bo_5_assignsubmission_file/12.ipynb": "Bo"},
        {"w1/aa_1_70_12.ipynb": "aa", "w1/aa_1_71_helpers.py": "aa", "w2/aa_1_90_12.ipynb": "aa"},
    ],
)
def test_whose_a_file_is(expected):
    search = next(chapter for chapter in chapters() if chapter.number == "12")
    found = owners([(PurePosixPath(name), search if name.endswith(".ipynb") else None) for name in expected])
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


@pytest.mark.skipif(sys.platform == "win32", reason="It makes symbolic links.")
def test_no_students_folder_is_left_out(tmp_path):
    for folder in ["elsewhere", "in/before-update-x", "in/.dot"]:
        save(tmp_path / folder / "00.ipynb", answered("00", RIGHT))
    (tmp_path / "in" / "linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in" / "empty").mkdir()
    correct = {name: row["correct"] for name, row in marked(tmp_path / "in").items()}
    assert correct == {"linked": "1", "before-update-x": "1", ".dot": "1", "empty": "0"}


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
    assert cli.main(["grade", str(tmp_path / "class.zip")]) == 1 and "1 MB" in capsys.readouterr().err


def worksheet(folder, headings=ENGLISH, word="Participant ", maximum="14.00", delimiter=",", columns=8):
    given = {13: maximum}
    rows = [headings.split(",")]
    for number, name in [(12, "=山田"), (13, "Copies"), (11, "Resubmits"), (99, "Absent, Very")]:
        rows.append([f"{word}{number}", name, "Submitted", given.get(number, ""), maximum, "Yes", "-", ""])
    with (folder / "Grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(row[:columns] for row in rows)
    return folder / "Grades.csv"


@pytest.mark.parametrize(
    ("form", "grades"),
    [
        ({}, ["0.00", "14.00", "4.00", ""]),
        ({"maximum": "14", "delimiter": ";"}, ["0.00", "14", "4.00", ""]),
        ({"headings": JAPANESE, "word": "参加者", "maximum": "14,00"}, ["0,00", "14,00", "4,00", ""]),
    ],
)
def test_the_worksheet_is_filled_and_the_rest_of_it_stays(moodle, capsys, form, grades):
    path = worksheet(moodle.parent, **form)
    before = path.read_bytes()
    with zipfile.ZipFile(moodle, "a") as archive:
        archive.writestr("Absent, Very_98_assignsubmission_file/a.pdf", "")
    feedback = marked(moodle, "--worksheet", path)["'=山田"]["feedback"]
    table = read_table(moodle.with_name("Grades-graded.csv"))
    rows = [list(row.values()) for row in table]
    assert list(table[0]) == form.get("headings", ENGLISH).split(",") and path.read_bytes() == before
    assert [row[3] for row in rows] == grades
    assert [row[1] for row in rows] == ["'=山田", "Copies", "Resubmits", "Absent, Very"]
    assert {row[6] for row in rows} == {"-"} and [bool(row[7]) for row in rows] == [True, False, True, False]
    assert "<b>" in feedback and set(re.findall(r"</?(\w+)>", rows[0][7])) == {"pre", "br"}
    assert html.unescape(rows[0][7].replace("<br>", "\n")) == f"<pre>{feedback}</pre>"
    printed = capsys.readouterr().out
    assert "Not in the worksheet: Absent, Very" in printed and "99, Absent, Very" in printed
    assert "Copies keeps" in printed


@pytest.mark.parametrize("headings", [ENGLISH, JAPANESE])
def test_a_worksheet_without_feedback_gets_grades_alone(moodle, capsys, headings):
    graded(moodle, "--worksheet", worksheet(moodle.parent, headings, columns=7))
    row = list(read_table(moodle.with_name("Grades-graded.csv"))[2].values())
    assert (row[3], row[6:]) == ("4.00", ["-"]) and "no column for feedback" in capsys.readouterr().out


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
    assert cli.main(["grade", str(moodle), "--worksheet", str(path)]) == 1
    message = capsys.readouterr().err
    assert cause in message and "Grading" not in message and not moodle.with_name("Grades-graded.csv").exists()


def test_a_groups_number_is_not_taken_for_a_participants(moodle, capsys):
    with zipfile.ZipFile(moodle, "a") as archive:
        archive.writestr("Team A_99_assignsubmission_file/a.pdf", "")
    path = worksheet(moodle.parent, ENGLISH.replace("Status", "Group"))
    path.write_bytes(path.read_bytes().replace(b"Submitted", b"Team A"))
    graded(moodle, "--worksheet", path)
    assert read_table(moodle.with_name("Grades-graded.csv"))[3]["Grade"] == ""
    assert "Not in the worksheet: Team A" in capsys.readouterr().out


def test_one_stray_chapter_does_not_lower_every_uploaded_grade(moodle, capsys):
    with zipfile.ZipFile(moodle, "a") as archive:
        archive.writestr("Copies_13_assignsubmission_file/more.zip", zipped({"03.ipynb": answered("03")}))
    assert cli.main(["grade", str(moodle), "--worksheet", str(worksheet(moodle.parent))]) == 1
    assert "--chapters" in capsys.readouterr().err
