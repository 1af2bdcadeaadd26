"""`python -m fairdrop` is the `fairdrop` command, for where that is not on the PATH."""

from importlib import import_module

raise SystemExit(import_module("fairdrop_course.cli").main())
