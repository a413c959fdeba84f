"""Someone else's fork, in an awkward folder, with awkward text, builds into a site of its own."""

import jupytext
import pytest
from bs4 import BeautifulSoup

from bookkit.browser.driver import serve
from bookkit.commands import jupyter_book
from labutils.notebook import unseal
from tests.browser import charts, contract
from tests.tiny_book import TinyBook, cell, git, pages_run

AWKWARD = """a<b & "c" 'd' </script><i>é</i> &amp; $5"""
TOKEN = "not-a-real-token"
# As the first edition's guide has it, and below as JupyterLab saves it.
CLAIM = cell("# Claims\nassert True, 'kept from readers'", "remove-input, remove-output").replace(
    "]\n", "]\n:jupyter: {source_hidden: true}\n"
)
CHAPTER = [
    "Maths, $x^2$, and links to [the second](second.md) and [the third](third.md).\n\n",
    "$$\ny = 2\n$$ (two)\n\n",
    cell(f"""
        import matplotlib.pyplot as plt, plotly.graph_objects as go
        from labutils import Exercise, multiple_choice, numeric_question, show, slider
        TEXT = {AWKWARD!r}
        def draw(n):
            return go.Figure(go.Bar(y=[1, n]), layout_title=TEXT)
        slider(draw, [1, 2, 3], label=TEXT, alt=TEXT, fmt=lambda n: TEXT)
    """),
    cell("show(plt.figure(figsize=(1, 1)), alt=TEXT)"),
    cell("# Question\nmultiple_choice(TEXT, right=(TEXT, TEXT), wrong={'$y$': TEXT}, code=TEXT)"),
    cell("numeric_question('Half?', answer=0.5, explanation=TEXT)"),
    "```{exercise} Add\n:label: add\n\nUse {eq}`two` and [the second](second.md).\n```\n\n",
    cell("# Self-check\nadding = Exercise(4)"),
    cell("adding.check(...)"),
    "```{solution-start} add\n:class: dropdown\n\nTwice two.\n```\n\n",
    cell("# Solution\nadding.verify(2 + 2)"),
    "```{solution-end}\n```\n",
]


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    book = TinyBook(tmp_path_factory.mktemp("fork") / "mes cours d'été")
    remote = f"https://lecturer:{TOKEN}@github.com/lecturer/stats-101.git"
    git(book.root, "init", "-q", "-b", "teach/2027")
    git(book.root, "remote", "add", "origin", remote)
    book.write("first", *CHAPTER, newline="\r\n", encoding="utf-8-sig")
    book.write("second", "Café.\n")
    book.write("third", CLAIM, cell("x = 1", "remove-cell"), cell("print(x)"))
    saved = jupytext.read(book.source("third"))
    saved.cells[0].metadata["user_expressions"] = []
    jupytext.write(saved, book.source("third"))
    book.list("first", "second", "third")
    book.build()
    return book


@pytest.fixture
def visit(browser, fork):
    with serve(fork.site) as home:
        opened = contract.Visit(browser, f"{home}chapters/first.html", home)
        yield opened
        opened.page.close()


def test_it_works_under_a_sub_path_with_maths_and_charts_together(visit):
    page = visit.page
    assert page.locator("article .katex").count() == 3
    assert contract.maths_faults(page) + charts.chart_faults(page) == []
    assert contract.question_faults(page) + visit.loading_faults() == []


def test_text_stays_text(visit):
    page = visit.page
    assert page.locator(".lu-plot").get_attribute("aria-label") == AWKWARD
    assert page.locator("img.lu-still").get_attribute("alt") == AWKWARD
    assert page.locator(".lu-control").text_content() == f"{AWKWARD}: {AWKWARD}"
    for selector in (".lu-readout", "legend", ".lu-option", "fieldset pre", ".lu-reply > span"):
        assert AWKWARD in page.locator(selector).all_text_contents()


def test_a_solution_keeps_its_explanation(visit):
    assert "Twice two." in visit.page.locator(".solution").text_content()


def add_to_article(html):
    return f"document.querySelector('article').insertAdjacentHTML('beforeend', {html!r})"


@pytest.mark.parametrize(
    ("check", "damage"),
    [
        (charts.chart_faults, "Plotly.react = async () => {}; 0"),
        (
            contract.question_faults,
            "document.querySelector('.lu-wrong').classList = 'lu-reply lu-right'",
        ),
        (
            contract.question_faults,
            "document.querySelector('.lu-right[data-value]').dataset.value = 1 / 3",
        ),
        (contract.maths_faults, add_to_article('<span class="math">x</span>')),
        (contract.overflow_faults, add_to_article('<p style="width: 900px">wide</p>')),
        (contract.accessibility_faults, add_to_article("<button></button>")),
        (contract.print_faults, "document.querySelector('.lu-chart').hidden = true"),
        (contract.print_faults, add_to_article('<p style="color: #ccc">pale</p>')),
        (contract.alt_text_faults, "document.querySelector('img.lu-still').alt = 'Plot'"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_each_check_of_the_contract_can_fail(visit, check, damage):
    assert check(visit.page) == []
    visit.page.evaluate(damage)
    assert check(visit.page) != []


def test_it_launches_its_own_repository_and_branch(fork):
    link = "v2/gh/lecturer/stats-101/teach%2F2027?urlpath=lab/tree/notebooks/first.ipynb"
    assert f'href="https://mybinder.org/{link}"' in fork.html("first")
    assert "Colab" not in fork.html("first")


def test_the_notebook_installs_from_the_fork_and_has_the_sites_numbers(fork):
    *_, statement, check, starter, solution = cells = fork.notebook("first").cells
    assert "@ https://github.com/lecturer/stats-101/archive/teach/2027.zip" in cells[2].source
    assert "the second and [the third](third.ipynb)" in cells[3].source
    assert statement.source == "> **Your turn 1.1 (Add)**\n>\n> Use (1.1) and the second."
    assert unseal(check.source.split('"')[1]).endswith("adding = Exercise(4)")
    assert starter.source == "adding.check(...)"
    assert solution.source.startswith("<details>") and "Twice two." in solution.source


def test_a_chapter_saved_by_jupyterlab_hides_what_it_hid(fork):
    assert "source_hidden: true\n" in fork.source("third").read_text("utf-8")
    assert fork.files_holding("kept from readers") == []
    _, _, _, needed, shown = fork.notebook("third").cells
    assert (unseal(needed.source.split('"')[1]), shown.source) == ("x = 1", "print(x)")


@pytest.mark.parametrize("private", [TOKEN, "mes cours", "executablebooks/jupyter-book"])
def test_nothing_private_or_foreign_is_published(fork, private):
    assert fork.files_holding(private) == []


def test_chapters_can_be_dropped_and_reordered_and_launched_on_a_hub(fork):
    fork.configure(launch_buttons={"jupyterhub_url": "https://hub.example.edu/"})
    log = fork.build()
    assert "nox -s share" in log and fork.files_holding("git-pull") == []

    fork.list("third", "first")
    workflow = {"GITHUB_REPOSITORY": "school/course", "GITHUB_REF_NAME": "spring"}
    log += fork.build(**workflow, BOOK_PUBLISHING="true")
    assert pages_run(log) == []

    first = fork.html("first")
    assert '<span class="section-number">2. </span>Page first' in first
    assert "the second" in first and 'href="third.html"' in first
    assert "https://hub.example.edu/hub/user-redirect/git-pull?repo=" in first
    assert "/github/school/course/blob/reader-notebooks/first.ipynb" in first
    assert "(https://school.github.io/course/chapters/third.html)" in fork.prose("first")
    assert not (fork.site / "chapters" / "second.html").exists()
    assert fork.files_holding("second.html") + fork.files_holding("stats-101") == []


def test_a_link_from_our_chapter_survives_a_fork_cutting_the_passage(tmp_path):
    book = TinyBook(tmp_path)
    ours = "---\nhouse_rules: true\n---\n\n# Ours\n\nSee [that](cut.md#term-gone).\n"
    book.source("ours").write_text(ours, "utf-8")
    book.write("cut", "Shortened.\n")
    book.list("ours", "cut")
    book.build()
    assert 'href="cut.html"><span class="std std-doc">that' in book.html("ours")
    book.source("cut").write_text("---\nhouse_rules: true\n---\n\n# Cut\n", "utf-8")
    assert "term-gone" in book.build(fails=True)


@pytest.mark.parametrize("rules", ["false", "true"])
def test_a_forks_links_survive_our_revising_the_chapter(tmp_path, rules):
    book = TinyBook(tmp_path)
    book.source("revised").write_text("---\nhouse_rules: 3\n---\n\n# Revised\n", "utf-8")
    book.write("new", "The **odds** are taught here now.\n")
    links = "See [odds](revised.md#term-odds) and [that](revised.md#old-heading).\n"
    book.source("theirs").write_text(f"---\nhouse_rules: {rules}\n---\n\n# T\n\n{links}", "utf-8")
    book.list("revised", "new", "theirs")
    book.build()
    assert 'href="new.html#term-odds"' in book.html("theirs")
    assert 'href="revised.html"><span class="std std-doc">that' in book.html("theirs")
    book.source("theirs").write_text(f"---\nhouse_rules: 3\n---\n\n# T\n\n{links}", "utf-8")
    assert "old-heading" in book.build(fails=True)


def test_the_start_button_and_the_plans_follow_the_chapters_that_remain(tmp_path):
    book = TinyBook(tmp_path)
    start = "```{container} lu-start\n[Start reading](gone.md)\n```\n\n"
    plan = "```{course-plan}\ngone | toss coins.\ngone kept\n| revise.\n```\n"
    book.write("gone", "Text.")
    book.write("kept", "Text.")
    book.write("about", start, plan)
    book.list("kept", "about")
    book.build()
    page = BeautifulSoup(book.html("about"), "html.parser")
    assert page.select_one(".lu-start a")["href"] == "kept.html"
    weeks = [each.text.strip() for each in page.select(".lu-plan dt")]
    assert weeks == ["Week 1. Page kept", "Week 2."] and "toss coins" not in page.text


def test_the_front_page_builds_alone(tmp_path, monkeypatch):
    book = TinyBook(tmp_path)
    start = "# Front\n\n```{container} lu-start\n[Start reading](chapters/first.md)\n```\n"
    (book.folder / "index.md").write_text(start, "utf-8")
    book.write("first", "Text.")
    book.write("second", "Text.")
    book.list("first", "second")
    (book.folder / "appendix").mkdir()
    (book.folder / "appendix" / "glossary.md").write_text("# Glossary\n", "utf-8")
    monkeypatch.setattr(jupyter_book, "BOOK", book.folder)
    assert jupyter_book.build_alone("index", tmp_path / "alone") == 0
