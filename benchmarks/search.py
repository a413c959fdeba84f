"""Try queries on a built site: print the first three results of each, and the search's speed.

    python -m benchmarks.search [QUERIES] [--site book/_build/html]

QUERIES is a text file with a query on each line, or a table like the default,
tests/browser/search_queries.yml, whose queries are also marked.
"""

import argparse
from pathlib import Path
from statistics import median
from typing import TypedDict

import yaml
from playwright.sync_api import Page

from bookkit.browser.driver import PHONE, chromium
from bookkit.paths import BUILD, ROOT

QUERIES = ROOT / "tests" / "browser" / "search_queries.yml"
SLOWDOWN = 4  # of the processor, to stand for a phone
_ASK = """async query => {
    const box = document.querySelector("article input");
    const results = document.querySelector("article .lu-results");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    const start = performance.now() + 100;  // the search waits this long for another key
    await new Promise(shown => new MutationObserver(() => {
        if (/result|Nothing|not be loaded/.test(results.firstChild.textContent)) shown();
    }).observe(results, {childList: true, subtree: true}));
    const milliseconds = performance.now() - start;
    const first = [...results.querySelectorAll("li a")].slice(0, 3).map(link => {
        const {page, section, anchor, chapter} = searchedBook.entries.find(
            ({page, anchor}) => link.href.endsWith(`/${page}#${anchor}`));
        const place = `${page.replace(/^chapters\\/|\\.html$/g, "")}#${section ?? anchor}`;
        return {place, title: [...new Set([chapter, link.textContent])].join(" > ")};
    });
    return {first, milliseconds};
}"""


class Result(TypedDict):
    place: str
    title: str


def ask(tab: Page, query: str) -> tuple[list[Result], float]:
    """Return the first three results on the search's page, and the milliseconds that they took."""
    answer = tab.evaluate(_ASK, query)
    return answer["first"], answer["milliseconds"]


def read_queries(path: Path) -> dict[str, list[str]]:
    """Return each query with the places that teach it, which a text file does not give."""
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix in (".yml", ".yaml"):
        return yaml.load(text, yaml.BaseLoader)
    return {line.strip(): [] for line in text.splitlines() if line.strip()}


def is_answered(results: list[Result], lessons: list[str]) -> bool:
    return any({each["place"], each["place"].split("#")[0]} & set(lessons) for each in results)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("queries", nargs="?", type=Path, default=QUERIES)
    parser.add_argument("--site", type=Path, default=BUILD / "html")
    options = parser.parse_args()
    times, marks = [], []
    with chromium() as browser:
        tab = browser.new_page(viewport=PHONE)
        throttle = {"rate": SLOWDOWN}
        tab.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", throttle)
        tab.goto((options.site.resolve() / "search.html").as_uri())
        tab.wait_for_selector("article .lu-results", state="attached")
        ask(tab, "a")
        ready = tab.evaluate("performance.now()") / 1000
        for query, lessons in read_queries(options.queries).items():
            results, milliseconds = ask(tab, query)
            times.append(milliseconds)
            if lessons:
                marks.append(is_answered(results, lessons))
            print(query, "(MISSED)" if lessons and not marks[-1] else "")
            for each in results:
                print(f"    {each['title']}  {each['place']}")
    if marks:
        print(f"\n{sum(marks)} of {len(marks)} have a teaching section among the first three.")
    print(
        f"With the processor slowed {SLOWDOWN} times, the page is ready in {ready:.1f} s. "
        f"A query takes {median(times):.0f} ms at the median, and {max(times):.0f} ms at most."
    )


if __name__ == "__main__":
    main()
