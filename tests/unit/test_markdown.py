"""What the site shows as text is text in a notebook too, to a plain CommonMark reader."""

import html
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bookkit.notebooks.markdown import PlainMarkdown, remove_controls
from bookkit.notebooks.origin import Origin
from labutils import Exercise

READER = MarkdownIt().enable(["table", "strikethrough"]).use(dollarmath_plugin)


def markdown(markup):
    page = BeautifulSoup(markup, "html.parser")
    remove_controls(page)
    return PlainMarkdown(Path, lambda href: href).of(page)


def shown(markup):
    return BeautifulSoup(READER.render(markdown(markup)), "html.parser")


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text("<>&$*_`[]()\\#|~!-+=1.a; ", min_size=1).filter(str.strip))
@example("---")
@example("1.")
def test_text_stays_text(text):
    page = shown(f"<p>{html.escape(text)}</p>")
    assert page.get_text().split() == text.split()
    assert {tag.name for tag in page.find_all()} <= {"p", "span"} and not page.select(".math")


def test_a_listing_may_hold_a_fence():
    assert shown("<pre>```\n*a*</pre>").code.get_text() == "```\n*a*\n"


def test_a_formula_keeps_its_number_and_stays_on_one_line_in_a_box():
    formula = '<div class="math"><span class="eqno">(2.1)</span>\\[\na % why\n&lt; 5\\%\n\\]</div>'
    assert markdown(f'<div class="admonition">{formula}</div>') == r"> $$a < 5\% \tag{2.1}$$"


def test_a_bar_in_a_formula_does_not_split_a_table():
    table = (
        r'<table><tr><th>a</th></tr><tr><td><span class="math">\(P(A|B)\)</span></td></tr></table>'
    )
    assert shown(table).td.get_text() == r"P(A\vert{}B)"


def test_a_bar_in_code_does_not_split_a_table():
    table = "<table><tr><th>a</th></tr><tr><td><code>P&gt;|t|</code></td></tr></table>"
    assert shown(table).td.code.get_text() == "P>|t|"


@pytest.mark.parametrize(
    ("site", "href", "link"),
    [
        ("", "dice.html#rolls", "dice.ipynb"),
        ("", "../appendix/glossary.html", ""),
        ("", "https://example.org/a", "https://example.org/a"),
        (
            "https://example.org/book",
            "dice.html#a",
            "https://example.org/book/chapters/dice.html#a",
        ),
        ("https://example.org/book/", "../index.html", "https://example.org/book/index.html"),
    ],
)
def test_a_link_leads_somewhere_or_is_dropped(site, href, link):
    origin = Origin("Book", "chapters/coins", site, None, {"chapters/dice": "dice.ipynb"}, [])
    assert origin.link(href) == link


def test_a_table_with_several_levels_of_index_keeps_its_columns():
    index = pd.MultiIndex.from_product([["a", "b"], ["x"], [1, 2]])
    table = shown(pd.DataFrame({"power": [5, 6, 7, 8]}, index).to_html())
    rows = [[cell.text for cell in row("td")] for row in table.tbody("tr")]
    assert rows[:3] == [["a", "x", "1", "5"], ["", "", "2", "6"], ["b", "x", "1", "7"]]


def solution(code, output):
    return shown(
        f'<div class="cell"><div class="highlight-ipython3"><pre># Solution\n{code}</pre></div>'
        f'<div class="cell_output">{output}</div></div>'
    )


def test_a_pasted_solution_replies_to_a_change_and_does_not_raise():
    code = solution("total = 2 + 3\nreply = adding.verify(\n    total\n)", "").code.get_text()
    scope = {"adding": Exercise(4)}
    exec(code, scope)
    assert scope["reply"].verdict == "wrong"


def test_words_part_a_solutions_code_from_its_output():
    # JupyterLab leaves no gap between two listings, so a reader would copy both.
    page = solution("print(4)", "<pre>4</pre>")
    assert [each.get_text().strip() for each in page(["pre", "p"])] == ["print(4)", "Output:", "4"]
    assert not solution("adding.verify(4)", '<p class="lu-reply">It passes.</p>').p


@pytest.mark.parametrize("site", ["", "https://example.org/book"])
def test_where_links_to_the_site_are_dropped_the_preface_says_how_to_reach_it(site):
    preface = Origin("Book", "chapters/coins", site, None, {}, []).preface()
    assert ("nox -s serve" in preface) == (not site)
