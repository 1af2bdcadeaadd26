"""Benchmarks of the website's Check, in Chromium, on a site that is served from this machine."""

import contextlib
import io
import json
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import browser as tools
import build_site
import site_assets
import wheels
from computing import Rows, against, seconds
from playwright.sync_api import Browser, Page
from site_exercises import lacking, steps

from fairdrop.exercises import check
from fairdrop_course.manifest import Chapter, chapters

ROUNDS = 5
FIRST_CHECKS = ("neutralize", "worst_deletion")
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const numpy = fetch("numpy.whl").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await numpy, "wheel");
pyodide.runPython("import numpy");
postMessage(null);
"""
TIME_BARE = """() => new Promise((resolve, reject) => {
    const start = performance.now();
    const worker = new Worker("bare/worker.js", { type: "module" });
    worker.onmessage = () => resolve((performance.now() - start) / 1000);
    worker.onerror = (event) => reject(event.message);
})"""
TIME_CHECK = """(place) => new Promise((resolve, reject) => {
    const verdict = place.querySelector(".verdict");
    const start = performance.now();
    place.querySelector("button").click();
    new MutationObserver(() => {
        if (verdict.dataset.kind === "correct") resolve((performance.now() - start) / 1000);
        else if (verdict.dataset.kind !== "waiting") reject(verdict.textContent);
    }).observe(verdict, { attributes: true });
})"""


def solved_cells(chapter: Chapter) -> dict[str, str]:
    """Of the exercises that the page runs."""
    starts = {step["exercise"]: step["start"] for step in steps(chapter) if "exercise" in step}
    return {
        name: f"{starts[name].partition('@exercise')[0]}@exercise\n{solution}"
        for name, solution in chapter.solutions.items()
        if not lacking(chapter)[name]
    }


def solved_page(browser: Browser, home: str, chapter: Chapter) -> Page:
    """In a new profile, whose cache is empty. The answers are stored ones, since typing would start Python."""
    page = browser.new_page()
    answers = {f"fairdrop answer {name}": cell for name, cell in solved_cells(chapter).items()}
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(answers)})")
    page.goto(f"{home}chapters/{chapter.name}.html")
    page.evaluate("window.MathJax?.startup.promise")
    return page


def type_for_ten_seconds(page: Page, name: str) -> None:
    page.get_by_role("textbox", name=f"Your answer to {name}", exact=True).press("ControlOrMeta+End")
    end = time.monotonic() + 10
    page.keyboard.type("  #")
    while time.monotonic() < end:
        page.keyboard.type("x", delay=200)


def time_check(page: Page, name: str) -> float:
    """From the click to the verdict."""
    return page.locator(f"#exercise-{name}").evaluate(TIME_CHECK)


def native_checks(chapter: Chapter) -> dict[str, Callable[[], None]]:
    cells = solved_cells(chapter)
    namespace = {}
    for step in steps(chapter):
        exec(cells.get(step.get("exercise")) or step.get("start") or step["source"], namespace)
    return {name: partial(check, namespace[name]) for name in cells}


def first_checks(browser: Browser, home: str) -> Rows:
    for name in FIRST_CHECKS:
        chapter = next(chapter for chapter in chapters() if name in chapter.exercises)
        bare_times = []
        cold_times = []
        warm_times = []
        for _ in range(ROUNDS):
            with contextlib.closing(browser.new_page()) as page:
                page.goto(f"{home}licences.txt")
                bare_times.append(page.evaluate(TIME_BARE))
            with contextlib.closing(solved_page(browser, home, chapter)) as page:
                cold_times.append(time_check(page, name))
            with contextlib.closing(solved_page(browser, home, chapter)) as page:
                type_for_ten_seconds(page, name)
                warm_times.append(time_check(page, name))
        cold, warm, bare = map(statistics.median, (cold_times, warm_times, bare_times))
        yield f"A cold Check of `{name}`, against bare Pyodide", f"{cold / bare:.2f} × the time", against(cold, bare)
        after_typing = f"A first Check of `{name}` after ten seconds of typing, against a cold one"
        yield after_typing, f"{warm / cold:.2f} × the time", against(warm, cold)


def later_checks(browser: Browser, home: str) -> Rows:
    results = []
    for chapter in filter(solved_cells, chapters()):
        with contextlib.closing(solved_page(browser, home, chapter)) as page, contextlib.redirect_stdout(io.StringIO()):
            for name, native_check in native_checks(chapter).items():
                turns = [(time_check(page, name), *seconds(native_check, rounds=1)) for _ in range(1 + ROUNDS)]
                ours, native = map(statistics.median, zip(*turns[1:], strict=True))
                results.append((ours / native, name, against(ours, native)))
    results.sort()
    for which, (ratio, name, figures) in {"median": results[len(results) // 2], "worst": results[-1]}.items():
        yield (
            f"A later Check, against Python: the {which} of {len(results)}, `{name}`",
            f"{ratio:.1f} × the time",
            figures,
        )


def website() -> Rows:
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "course")
        build_site.build(site)
        site_assets.install_packages(Path(scratch, "npm"))
        shutil.copytree(Path(scratch, "npm", "node_modules", "pyodide"), site / "bare")
        shutil.copyfile(wheels.browser_numpy(), site / "bare" / "numpy.whl")
        (site / "bare" / "worker.js").write_text(BARE_WORKER, encoding="utf-8")
        with tools.serving(site) as home, tools.chromium() as browser:
            yield from first_checks(browser, home)
            yield from later_checks(browser, home)
