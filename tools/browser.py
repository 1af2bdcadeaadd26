"""Drive a real JupyterLab, or the website, in Chromium. For tests, benchmarks and the README's picture."""

import functools
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import requests
from playwright.sync_api import Browser, Locator, Page, sync_playwright

# The shell comes first: it draws the same pages, and saves a second or two on each window.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("FAIRDROP_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", "--disable-gpu"])
        yield browser
        browser.close()


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        """Say nothing."""


@contextmanager
def serving(site: Path) -> Iterator[str]:
    """Serve a built site on this machine, under a path that is its folder's name. Yield its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_QuietFiles, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


def type_over(box: Locator, text: str) -> None:
    """Replace what a plain box holds, key by key."""
    box.press("ControlOrMeta+a")
    box.press("Backspace")
    box.page.keyboard.type(text)


def _count_shared(old: list[str], new: list[str]) -> int:
    """How many of their first lines are the same. At least one line of each is left over."""
    most = min(len(old), len(new)) - 1
    return next((number for number in range(most) if old[number] != new[number]), most)


def type_answer(page: Page, name: str, text: str) -> None:
    """Make an exercise's editor hold `text`, by typing it key by key from the first line that differs to the last."""
    editor = page.get_by_role("textbox", name=f"Your answer to {name}", exact=True)
    editor.scroll_into_view_if_needed()  # an editor draws only the lines that are near the screen
    editor.press("ControlOrMeta+Home")
    lines = editor.locator(".cm-line")
    old, new = lines.all_text_contents(), text.split("\n")
    above = _count_shared(old, new)
    below = _count_shared(old[above:][::-1], new[above:][::-1])
    lines.nth(above).click(position={"x": 1, "y": 1})
    if below:
        lines.nth(len(old) - below).click(position={"x": 1, "y": 1}, modifiers=["Shift"])
    page.keyboard.press("Shift+ArrowLeft" if below else "ControlOrMeta+Shift+End")
    if old[above : len(old) - below] != [""]:
        page.keyboard.press("Backspace")
    for number, line in enumerate(new[above : len(new) - below]):
        if number:
            page.keyboard.press("Enter")
            page.keyboard.press("Shift+Home")  # to type over the editor's own indent
        page.keyboard.type(line)


def check_answer(page: Page, name: str) -> str:
    """Press an exercise's Check, and return its verdict."""
    exercise = page.locator(f"#exercise-{name}")
    exercise.get_by_role("button", name="Check").click()
    return exercise.locator(".verdict:not([data-kind=waiting])").text_content(timeout=120_000)


@contextmanager
def lab(folder: Path, vectors: Path, command: Sequence[str] = (sys.executable, "-m", "fairdrop")) -> Iterator[str]:
    """Run `fairdrop lab` with none of the user's Jupyter settings. Yield its address, with {} for a path."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port, token = probe.getsockname()[1], secrets.token_hex()
    options = [
        *("--no-browser", "--ip=127.0.0.1", "--port", str(port), "--ServerApp.port_retries=0"),
        *(f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with tempfile.TemporaryDirectory() as home, Path(home, "log").open("w+") as log:
        settings = Path(home, "lab/user-settings/@jupyterlab")
        for plugin, content in {
            "notebook-extension/tracker": '{"windowingMode": "none"}',  # keep cells that are off screen in the page
            "apputils-extension/notification": '{"fetchNews": "false"}',
        }.items():
            (settings / plugin).parent.mkdir(parents=True)
            (settings / f"{plugin}.jupyterlab-settings").write_text(content)
        environment = {**os.environ, "JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home}
        environment.pop("FAIRDROP_STRICT", None)
        arguments = [*command, "lab", str(folder), "--vectors", str(vectors), *options]
        server = subprocess.Popen(arguments, env=environment, stdout=log, stderr=log, cwd=home)
        address = f"http://127.0.0.1:{port}/{{}}?token={token}"
        try:
            for _ in range(480):
                if server.poll() is not None or _answers(address.format("api/status")):
                    break
                time.sleep(0.25)
            if not _answers(address.format("api/status")):
                raise RuntimeError(f"JupyterLab did not start:\n{Path(log.name).read_text()}")
            yield address
        finally:
            server.terminate()
            server.wait(60)


def _answers(url: str) -> bool:
    try:
        return requests.get(url, timeout=10).ok
    except requests.ConnectionError:
        return False


def open_notebook(browser: Browser, address: str, path: str = "") -> Page:
    """Open a chapter, or whatever the server opens by default, and wait for its kernel."""
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    page.set_default_timeout(60_000)
    page.goto(address.format(f"lab/workspaces/{secrets.token_hex(4)}/tree/{path}" if path else ""))
    page.wait_for_function(f"{_KERNEL}?.status === 'idle' && {_KERNEL}.connectionStatus === 'connected'")
    return page


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    page.wait_for_function(f"{_KERNEL}.status === 'idle'")


def command(page: Page, name: str) -> None:
    """Do what a menu item does."""
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)


def kernel(page: Page, call: str) -> None:
    """Call a method of the notebook's kernel, such as "restart()"."""
    page.evaluate(f"Promise.resolve({_KERNEL}.{call}).then(() => null)")


def widget(page: Page, label: str) -> Locator:
    """The output that holds the control with this label."""
    return page.locator(".jp-OutputArea-output", has=page.locator(".widget-label", has_text=label)).first
