"""`python -m fairdrop` is the `fairdrop` command, for where that is not on the PATH."""

from importlib.metadata import distribution

(command,) = distribution("fairdrop").entry_points
raise SystemExit(command.load()())
