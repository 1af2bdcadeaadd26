"""The slow tests, which need every dependency group: `uv run --all-groups pytest tests/thorough`."""

import browser as browser_tools
import build_site
import pytest
from filelock import FileLock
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
def site(tmp_path_factory, worker_id):
    """Built once for all the workers, whose temporary folders lie side by side."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder = shared / "www" / "course"
    with FileLock(shared / "www.lock"):
        if not folder.exists():
            build_site.main([str(folder), "--repo", "OWNER/NAME"])
    return folder


@pytest.fixture(scope="session")
def home(site):
    """The site's address, which has a sub-path."""
    with browser_tools.serving(site) as address:
        yield address
