"""Firefox and WebKit, as the system has them. Playwright drives only builds of its own, so Selenium drives these."""

import contextlib
import os
import shutil
import subprocess

from selenium import webdriver

PROGRAMS = {"Firefox": ("firefox", "geckodriver"), "WebKit": ("WebKitWebDriver", "Xvfb")}
NO_NETWORK = 9  # a port of this machine, as the proxy for every other host


def lacking(engine):
    return [program for program in PROGRAMS[engine] if not shutil.which(program)]


@contextlib.contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    preferences = {"browser.download.folderList": 2, "browser.download.dir": str(folder), "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": NO_NETWORK}
    for name, value in preferences.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def _screen():
    """An X display that no one sees. WebKit's driver has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def webkit(folder):
    (folder / ".config").mkdir()
    (folder / ".config" / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{folder}"\n')
    with _screen() as display:
        settings = {"DISPLAY": display, "HOME": str(folder), "XDG_CONFIG_HOME": str(folder / ".config")}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | settings)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


STARTERS = {"Firefox": firefox, "WebKit": webkit}  # each takes the folder for its downloads
