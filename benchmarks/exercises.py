"""Time from Run to a verdict, first and later. Alone: python -m benchmarks.exercises [SITE]."""

import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.loading import GzipHandler, compressed
from bookkit.browser.driver import PHONE, chromium, open_page, serve
from bookkit.paths import BUILD

PAGE, EXERCISE = "chapters/metrics", "[data-id=x-met-r2-by-hand]"
CODE = "def r_squared(y, guess):\n    return 1 - np.mean((y - guess) ** 2) / np.var(y)"
# Megabits a second, and the seconds from the first keystroke to Run.
LINES = {
    "Loopback, at once": (float("inf"), 0),
    "1.6 Mbit/s, at once": (1.6, 0),
    "1.6 Mbit/s, after a minute of typing": (1.6, 60),
}
_RUN = """exercise => new Promise(done => {
    const start = performance.now(), said = exercise.querySelector(".lu-said");
    exercise.querySelector(".lu-run").click();
    const finish = () => said.hidden || done([performance.now() - start, said.dataset.verdict]);
    new MutationObserver(finish).observe(said, {attributes: true});
})"""


class Line:
    """A connection that all requests share. Chromium's own throttle does not reach a worker."""

    def __init__(self, megabits: float) -> None:
        self.megabits, self.sent, self.free_at = megabits, 0, 0.0

    def carry(self, size: int) -> None:
        self.sent += size
        self.free_at = max(self.free_at, time.monotonic()) + 8e-6 * size / self.megabits
        time.sleep(max(0, self.free_at - time.monotonic()))


def visit(browser: Browser, site: Path, megabits: float, typing: float) -> dict[str, float]:
    line = Line(float("inf"))

    class Handler(GzipHandler):
        def wait_for(self, size: int) -> None:
            line.carry(size)

    with serve(site, Handler) as home, browser.new_context(viewport=PHONE) as context:
        tab = context.new_page()

        def seconds_to_verdict() -> float:
            milliseconds, verdict = tab.locator(EXERCISE).evaluate(_RUN)
            if verdict != "right":
                raise SystemExit(f"The benchmark's answer was marked {verdict}.")
            return milliseconds / 1000

        open_page(tab, f"{home}{PAGE}.html")
        tab.locator(f"{EXERCISE} .lu-editor").click()
        tab.locator(".lu-offline button", has_text="MB").wait_for(state="attached")
        line = Line(megabits)
        tab.locator(f"{EXERCISE} .cm-content").fill(CODE)
        tab.wait_for_timeout(1000 * typing)
        found = {"First Run, s": seconds_to_verdict(), "It downloads, MB": line.sent / 1e6}
        found["A later Run, s"] = median(seconds_to_verdict() for _ in range(9))
        open_page(tab, tab.url)
        return found | {"First Run on the next page, s": seconds_to_verdict()}


def report(site: Path) -> None:
    # A real host has done this beforehand.
    for path in filter(Path.is_file, (site / "_static" / "python").rglob("*")):
        compressed(path)
    with chromium() as browser:
        for row, (name, settings) in enumerate(LINES.items()):
            found = visit(browser, site, *settings)
            if row == 0:
                print(f"| Run to a verdict | {' | '.join(found)} |\n{'|---' * (len(found) + 1)}|")
            print(f"| {name} | {' | '.join(f'{v:.3g}' for v in found.values())} |", flush=True)
    print()


if __name__ == "__main__":
    report(Path(sys.argv[1]).resolve() if sys.argv[1:] else BUILD / "html")
