"""`python -m fairdrop` is the `fairdrop` command, for where that is not on the PATH."""

from pkgutil import resolve_name

main = resolve_name("fairdrop_course.cli:main")
raise SystemExit(main())
