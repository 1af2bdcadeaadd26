"""The shipped data. README.md in this folder gives each file's source and terms."""

from pathlib import Path

FOLDER = Path(__file__).parent
