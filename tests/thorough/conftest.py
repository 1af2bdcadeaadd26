"""The slow tests, which need every dependency group: `uv run --all-groups pytest tests/thorough`."""

import os

import browser as browser_tools
import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")  # no wider: while Playwright's event loop runs, widgets take it for a kernel's
def browser():
    if not browser_tools.CHROMIUM:
        reason = "No browser: install Chromium or Chrome, or set FAIRDROP_CHROMIUM to its path."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with browser_tools.chromium() as browser:
        yield browser
