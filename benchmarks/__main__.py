"""Print the figures of docs/performance.md. Run it on an otherwise idle machine."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import builds, comparison, exercises, loading
from bookkit.browser.driver import chromium
from bookkit.source.contents import pages

FIRST, SECOND = "chapters/random-variables", "chapters/cross-validation"


def table(*rows: list[object]) -> None:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    print(lines[0], "|---" * len(rows[0]) + "|", *lines[1:], "", sep="\n", flush=True)


def report_builds(book: Path) -> dict[str, builds.PageCost]:
    serial, costs = builds.serial_build(book)
    cold = builds.cold_build(book)
    edit = builds.rebuild_after_edit(book, SECOND)
    table(
        ["Build", "Measured", "Budget"],
        ["Cold", f"{cold:.0f} s", "300 s"],
        ["Cold, one page at a time", f"{serial:.0f} s", ""],
        ["Ratio of the two", f"{cold / serial:.2f}", "0.6"],
        [f"After editing `{SECOND}`", f"{edit:.1f} s", f"{costs[SECOND].seconds + 10:.1f} s"],
    )
    return costs


def report_loading(site: Path, stock: Path, costs: dict[str, builds.PageCost]) -> None:
    with chromium() as browser:
        rows = []
        for page in pages():
            size, latencies = loading.weight_and_latencies(browser, site, page)
            cost = costs.get(page)
            run = [f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}"] if cost else ["", ""]
            charts = ["", ""]
            if latencies:
                wait = loading.seconds_to_first_chart(browser, site, page)
                charts = [f"{wait:.1f}", f"{max(latencies):.0f}"]
            rows.append([page.split("/")[-1], *run, f"{size / 1000:.0f}", *charts])
        table(
            ["Page", "Seconds", "Peak MB", "kB", "First chart s", "Move ms"],
            ["*Budget*", 20, 450, *loading.BUDGETS, 50],
            *rows,
        )

        visits = [
            [loading.first_two_chapters(browser, folder, FIRST, SECOND) for _ in range(3)]
            for folder in (site, stock)
        ]
    ours, theirs = ({key: median(v[key] for v in runs) for key in runs[0]} for runs in visits)
    table(
        ["On a slow connection", "This book", "Stock", "Ratio"],
        *(
            [key, f"{ours[key]:,.1f}", f"{theirs[key]:,.1f}", f"{ours[key] / theirs[key]:.2f}"]
            for key in ours
        ),
    )


def main() -> None:
    print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    with tempfile.TemporaryDirectory() as scratch:
        book = builds.copy_of_book(Path(scratch, "book"))
        costs = report_builds(book)
        stock = builds.stock_build(Path(scratch, "stock"), [FIRST, SECOND])
        report_loading(book / "_build" / "html", stock, costs)
        exercises.report(book / "_build" / "html")
    table(
        ["Rows", "`compare_models`", "`cross_validate` on each model"],
        *(
            [f"{rows:,}", *(f"{s:.2f} s" for s in comparison.seconds(rows))]
            for rows in (5000, 50000)
        ),
    )
    # In a new process, so that its peak memory is its own.
    subprocess.run([sys.executable, "-m", "benchmarks.tables"], check=True)


main()
