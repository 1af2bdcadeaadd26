"""Time the course's heavy steps against a yardstick, side by side on one thread. docs/performance.md has results.

uv run --all-groups python benchmarks/run.py [PART ...]
"""

import argparse
import importlib
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))

MODULES = {  # the file that holds each part
    **dict.fromkeys(["fdrop", "network", "words", "readers", "encoder", "checks"], "computing"),
    **dict.fromkeys(["importing", "grading"], "classroom"),
    **dict.fromkeys(["sliders", "chapters", "decks"], "interactive"),
    "website": "in_browser",
}


def main() -> None:
    parts = list(MODULES)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of: {', '.join(parts)}; all if none")
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")

    # Before NumPy loads. `chapters` undoes it for its kernels.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

    print("| Work | Result | Measured |\n|---|---|---|")
    for part in chosen:
        module = importlib.import_module(MODULES[part])
        for row in getattr(module, part)():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
