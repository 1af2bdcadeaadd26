"""`python -m fairdrop` is the `fairdrop` command."""

from .cli import main

raise SystemExit(main())
