"""Let a fork drop pages from ``_toc.yml``, or shorten them, without mending links to them."""

from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join

from bookkit.source.contents import chapters
from bookkit.source.files import SUFFIXES, file_of, without_suffix
from bookkit.source.page import Page
from bookkit.source.rules import keeps_house_rules, keeps_third_edition_rules
from bookkit.sphinx.patches import has_link_target


class MendLinks(SphinxPostTransform):
    """Turns a link to a dropped page into text, and leads one to a cut passage to the top.

    A link to a page whose source does not exist is a typo, and still fails the build.
    """

    default_priority = 5  # before MyST resolves links

    def run(self, **kwargs: object) -> None:
        for link in list(self.document.findall(addnodes.pending_xref)):
            if link["reftype"] != "myst":
                continue
            target, anchor = link["reftarget"], link.get("reftargetid")
            if not link.get("refdomain"):  # no such file, but the page may be an .ipynb by now
                file, _, anchor = target.partition("#")
                target = docname_join(link["refdoc"], without_suffix(file))
                if not file.endswith(SUFFIXES):
                    continue
            if not file_of(target, Path(self.env.srcdir)).exists():
                continue
            link.attributes |= {"refdomain": "doc", "reftarget": target, "reftargetid": anchor}
            if target not in self.env.found_docs and (first := self.first_chapter_for(link)):
                link["reftarget"], link["reftargetid"] = first, None
            elif target not in self.env.found_docs:
                link.replace_self(link[0] if link.astext() else nodes.Text(self.page(target).title))
            elif anchor and not has_link_target(self.env, target, anchor):
                self.mend_anchor(link, target, anchor)

    def mend_anchor(self, link: addnodes.pending_xref, target: str, anchor: str) -> None:
        """Follow a term to the chapter that now teaches it, or else lead to the top of the page."""
        ours, theirs = self.page(link["refdoc"]), self.page(target)
        has_been_revised = keeps_third_edition_rules(theirs) and not keeps_third_edition_rules(ours)
        homes = [each for each in self.built_chapters() if has_link_target(self.env, each, anchor)]
        if anchor.startswith("term-") and homes and keeps_third_edition_rules(theirs):
            link["reftarget"] = homes[0]
        elif has_been_revised or (keeps_house_rules(ours) and not keeps_house_rules(theirs)):
            link["reftargetid"] = None

    def first_chapter_for(self, link: addnodes.pending_xref) -> str | None:
        """Return the first chapter if this is the front page's button to start reading."""
        is_start = "lu-start" in link.parent.parent["classes"] and link.parent[0] is link
        return next(iter(self.built_chapters()), None) if is_start else None

    def built_chapters(self) -> list[str]:
        return [each for each in chapters(Path(self.env.srcdir)) if each in self.env.found_docs]

    def page(self, name: str) -> Page:
        return Page.read(name, Path(self.env.srcdir))
