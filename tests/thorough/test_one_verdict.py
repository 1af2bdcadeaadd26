"""The grader agrees with `check` in a real kernel, on seeded notebooks with helpers, retries and mended cells."""

import random
import re

import nbformat
from homework import code, graded, save
from nbclient import NotebookClient

START = "import numpy as np\nfrom fairdrop.exercises import check, exercise"
ANSWER = "@exercise\ndef normalize(v):\n    {}\n"
HELPERS = ["def length(v):\n    return np.sum(abs(v) ** P) ** 0.5", "length = np.linalg.norm", "length = len"]
CONSTANTS = ["P = 2", "P = 1", "%time P = 2", "P = 1\nP += 1"]
BODIES = ["return v / length(v)", "return v / length(v)", "return v / sum(v**P) ** 0.5", "return v"]
CHECKS = ["check(normalize)", "print(check(normalize))"]
UNSEEN = "globals()['P'] = 2"  # no reading of names can follow this


def session(rng, kernel, is_untidy):
    """Add cells anywhere, and run cells again. Returns the notebook's cells, and whether the last check accepted."""
    cells = [code(START), code(rng.choice(CONSTANTS)), code(rng.choice(HELPERS))]
    cells.append(code(ANSWER.format(rng.choice(BODIES)) + CHECKS[0]))
    reports = []

    def run(cell):
        kernel.nb.cells = [cell]
        kernel.execute_cell(cell, 0, execution_count=kernel.code_cells_executed + 1)
        reports.extend(re.findall(r"(\S) normalize:", str(cell.outputs)))

    for cell in cells:
        run(cell)
    for _ in range(rng.randint(1, 5)):
        if rng.random() < 0.3:
            run(rng.choice(cells))
            continue
        retry = ANSWER.format(rng.choice(BODIES)) + rng.choice(CHECKS)
        cell = code(rng.choice([*HELPERS, *CONSTANTS, *CHECKS, retry, retry, *[UNSEEN] * 3 * is_untidy]))
        run(cell)
        cells.insert(rng.randint(1, len(cells)), cell)
    run(rng.choice([cell for cell in cells if "check(" in cell.source]))
    if is_untidy:
        del cells[rng.choice([1, 2])]
    return cells, reports[-1] == "✓"


def test_what_check_last_accepted_the_grader_accepts_or_leaves_to_the_lecturer(tmp_path, monkeypatch):
    monkeypatch.delenv("FAIRDROP_STRICT", raising=False)
    kernel = NotebookClient(nbformat.v4.new_notebook(), allow_errors=True)
    kernel.reset_execution_trackers()
    was_accepted = {}
    with kernel.setup_kernel():
        for seed in range(30):
            name = f"{'untidy' if seed % 3 == 0 else 'tidy'} {seed}.ipynb"
            cells, was_accepted[name] = session(random.Random(seed), kernel, is_untidy=seed % 3 == 0)
            save(tmp_path / "in" / name, cells)

    rows = graded(tmp_path / "in")
    accepted = {name for name in rows if was_accepted[name]}
    assert len(accepted) >= 10 and sum(bool(row["wrong"]) for row in rows.values()) >= 5
    assert {name for name in accepted if rows[name]["correct"] == "0" and not rows[name]["could not run"]} == set()
    assert {name for name in accepted if rows[name]["correct"] == "0" and name.startswith("tidy")} == set()
