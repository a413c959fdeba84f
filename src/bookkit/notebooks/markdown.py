"""Turn the site's HTML into Markdown that needs no extension.

Starting from the finished page gives the notebook the site's numbers, results and citations,
whatever MyST the author used.
"""

import base64
import html
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import Tag
from markdownify import MarkdownConverter

# A bare dollar would open maths, and so would a backslash before a bracket.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "&#92;", "$": r"<span>\$</span>"}
_ESCAPES |= {"[": "&#91;", "]": "&#93;"} | {mark: f"\\{mark}" for mark in "`*_|~#"}
_NOT_PROSE = ".headerlink, .lu-buttons, .lu-reply, .lu-control, .lu-entry, .toctree-wrapper"
_NOT_PROSE += ", .linenos, script, style"


def escaped(text: str) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text).translate(str.maketrans(_ESCAPES))


def classes(element: Tag) -> list[str]:
    return element.get_attribute_list("class")


def remove_controls(article: Tag) -> None:
    for element in article.select(_NOT_PROSE):
        element.extract()


def _fill_spanned_rows(element: Tag) -> None:
    """Put empty cells under each cell that spans rows, which Markdown cannot do."""
    for cell in element.select("tr > [rowspan]"):
        column = len(cell.find_previous_siblings(True))
        below = int(str(cell.attrs.pop("rowspan"))) - 1
        for row in cell.find_parents("tr")[0].find_next_siblings("tr")[:below]:
            cells = row.find_all(True, recursive=False)
            row.insert(row.index(cells[column]) if cells[column:] else len(row), Tag(name="td"))


def is_folded_box(element: Tag) -> bool:
    return bool({"solution", "dropdown"} & set(classes(element)))


class PlainMarkdown(MarkdownConverter):
    """Converts a page's HTML. ``file_at`` finds a picture, and ``link`` a link's new address."""

    def __init__(self, file_at: Callable[[str], Path], link: Callable[[str], str]) -> None:
        super().__init__(heading_style="atx", bullets="-", sub_symbol="<sub>", sup_symbol="<sup>")
        self.file_at, self.link = file_at, link

    def of(self, element: Tag) -> str:
        _fill_spanned_rows(element)
        return self.process_tag(element, set()).strip()  # type: ignore[attr-defined]

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return escaped(text)

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if {"admonition-title", "sidebar-title", "rubric"} & set(classes(el)) and text.strip():
            return f"\n\n**{' '.join(text.split())}**\n\n"
        # A paragraph that happens to start like a list item or a rule is not one.
        text = re.sub(r"^(\d*)((?<=\d)[.)](?= |$)|^[-+])", r"\1\\\2", text.strip())
        return f" {text} " if "_inline" in parent_tags else f"\n\n{text}\n\n"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        is_citation = el.find_parent(class_="bibtex-citation")
        address = "" if is_citation else self.link(str(el.get("href", "")))
        if re.search(r"[ ()]", address):
            address = f"<{address}>"
        return f"[{text}]({address})" if address else text

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "lu-tag" in classes(el):  # which the site sets apart by its shape
            is_first = el.previous_sibling is None
            return f"**{text}.**" if is_first else f"({text})"
        if "math" not in classes(el):
            return text
        formula = _formula(el)
        if parent_tags & {"td", "th"}:  # where a bar would end the table's cell
            formula = formula.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
        return f"${formula}$"

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = super().convert_code(el, text, parent_tags)  # type: ignore[misc]
        return code.replace("|", r"\|") if parent_tags & {"td", "th"} else code

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "math" in classes(el):
            number = el.select_one(".eqno")
            tag = rf" \tag{{{number.get_text().strip('()')}}}" if number else ""
            # A number must be inside an environment that makes the whole display.
            end = r"(\\end\{(?:align|alignat|equation|gather)\*\})?$"
            tagged = re.sub(end, lambda found: tag + found[0], _formula(el), count=1)
            return f"\n\n$${tagged}$$\n\n"
        if "lu-plot" in classes(el):
            return f"\n\n*A chart: {escaped(str(el.get('aria-label', '')))}*\n\n"
        if "cell_output" in classes(el) and text.strip():  # JupyterLab runs two listings together
            return f"\n\nOutput:\n\n{text.strip()}\n\n"
        if is_folded_box(el):
            return self.convert_details(el, text, parent_tags)
        if {"admonition", "lu-aside", "sd-card"} & set(classes(el)):
            return "\n\n" + re.sub(r"(?m)^", "> ", text.strip()).replace("> \n", ">\n") + "\n\n"
        return f" {text.strip()} " if "_inline" in parent_tags else f"\n\n{text.strip()}\n\n"

    convert_aside = convert_div

    def convert_input(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return {False: "☐", True: "☑"}[el.has_attr("checked")] * (el.get("type") == "checkbox")

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        title = el.select_one(":scope > :is(.admonition-title, summary)")
        body = text.strip().removeprefix(self.of(title) if title else "")
        return f"\n\n{folded(title.get_text() if title else 'Details', body)}\n\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = el.get_text().strip("\n")
        if code.startswith("# Solution\n"):
            # A reader may paste it and change it. Then `verify` would raise, and stop Run All.
            code = code.removeprefix("# Solution\n").replace(".verify(", ".check(")
        is_python = el.find_parent(class_=re.compile(r"^highlight-i?python"))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        return f"\n\n{fence}{'python' if is_python else 'text'}\n{code}\n{fence}\n\n"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Return the picture embedded, because a notebook may be downloaded alone."""
        source = str(el["src"])
        if not (urlsplit(source).scheme or source.startswith("//")):
            content = base64.b64encode(self.file_at(unquote(source)).read_bytes()).decode()
            source = f"data:{mimetypes.guess_type(source)[0]};base64,{content}"
        alt = html.escape(" ".join(str(el.get("alt", "")).split())).replace("$", "&#36;")
        return f'<img src="{html.escape(source)}" alt="{alt}">'

    def convert_legend(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.convert_p(el, text, parent_tags)

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n**{text.strip()}**\n\n"

    convert_label = convert_dt  # a tab's name, above what it holds

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"


def folded(summary: str, body: str) -> str:
    words = html.escape(" ".join(summary.split()), quote=False).replace("$", "<span>$</span>")
    return f"<details>\n<summary><b>{words}</b></summary>\n\n{body.strip()}\n\n</details>"


def _formula(element: Tag) -> str:
    """Return a formula's TeX on one line, so that no ">" or indent of Markdown falls in it."""
    source = "".join(element.find_all(string=True, recursive=False)).strip()
    source = re.sub(r"^\\[(\[](.*)\\[)\]]$", r"\1", source, flags=re.DOTALL)
    return " ".join(re.sub(r"(?<!\\)%.*", "", source).split())
