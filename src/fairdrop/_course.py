"""Where the course's notebooks are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
GLOSSARY = "notation-and-glossary.md"  # it lies beside the notebooks, which link to it


def chapters(kind: str = "notebooks") -> list[Path]:
    """The "notebooks" or "solutions", in order: inside the package if it came from a wheel, else the clone's."""
    folder = _PACKAGE / kind if (_PACKAGE / kind).is_dir() else _PACKAGE.parents[1] / kind
    found = sorted([*folder.glob("[0-9][0-9]_*.ipynb"), *folder.glob("[A-Z]_*.ipynb")])
    if not found:
        raise FileNotFoundError(f"The course's {kind} are missing from {folder}. Install fairdrop again.")
    return found
