"""The slow tests, which need every dependency group: `uv run --all-groups pytest tests/thorough`."""

import browser as browser_tools
import build_site
import pytest
from playwright.sync_api import expect
from visitor import lacks

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")  # no wider: while Playwright's event loop runs, widgets take it for a kernel's
def browser():
    if not browser_tools.CHROMIUM:
        lacks("No browser: install Chromium or Chrome, or set FAIRDROP_CHROMIUM to its path.")
    with browser_tools.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "course"
    build_site.main([str(folder), "--repo", "OWNER/NAME"])
    return folder


@pytest.fixture(scope="session")
def home(site):
    """The site's address, which has a sub-path."""
    with browser_tools.serving(site) as address:
        yield address
