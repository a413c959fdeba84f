"""The ``optional`` directive, which marks its section as off the core path."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class Optional(SphinxDirective):
    """Its text, if it has any, says who will want the section."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        reason, messages = self.parse_inline(" ".join(self.content))
        mark = nodes.inline("", "Optional", classes=["lu-tag"])
        note = nodes.paragraph("", "", mark, nodes.Text(" "), *reason, classes=["lu-optional"])
        return [note, *messages]


def is_optional(node: nodes.Element) -> bool:
    """Whether it is in a section that is so marked, or in a subsection of one."""
    while node := node.parent:
        paragraphs = (each for each in node.children if isinstance(each, nodes.paragraph))
        if any("lu-optional" in each["classes"] for each in paragraphs):
            return True
    return False


def setup(app: Sphinx) -> None:
    app.add_directive("optional", Optional)
