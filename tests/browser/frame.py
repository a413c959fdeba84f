"""Checks on the names and focus rings of controls, as a screen reader and a keyboard meet them."""

import re

_NAMED_ROLES = {"button", "dialog", "DisclosureTriangle", "link", "navigation", "searchbox"}
_ICON = re.compile("[\ue000-\uf8ff]")
_FOCUSED = """() => {
    const control = document.activeElement;
    if (control === document.body || control.wasReached) return null;
    control.wasReached = true;
    // The search box has its ring on the form around it, and a chart's option on its text.
    const parts = [control, control.closest(".bd-search"), document.querySelector(":focus + span")];
    const isShown = parts.filter(Boolean).some(part => {
        const {outlineStyle, boxShadow, opacity} = getComputedStyle(part);
        return opacity != "0" && (outlineStyle != "none" || boxShadow != "none");
    });
    return {html: control.outerHTML.slice(0, 100), isShown};
}"""


def accessible_names(page):
    """The role and name of each control, dialog and menu in Chromium's accessibility tree."""
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")
    return [
        (node["role"]["value"], node.get("name", {}).get("value", "").strip())
        for node in tree["nodes"]
        if not node["ignored"] and node["role"]["value"] in _NAMED_ROLES
    ]


def name_faults(page):
    return [
        f"a {role} is named {name!a}"
        for role, name in accessible_names(page)
        if not name or _ICON.search(name)
    ]


def focus_ring_faults(page):
    """Press Tab until every control of the page, or of the open dialog, has had the focus."""
    page.evaluate("document.querySelectorAll('*').forEach(each => delete each.wasReached)")
    reached, misses = [], 0
    while misses < 3:
        page.keyboard.press("Tab")
        control = page.evaluate(_FOCUSED)
        misses = 0 if control else misses + 1
        reached += [control] if control else []
    faults = [f"no ring: {each['html']}" for each in reached if not each["isShown"]]
    return faults if reached else ["nothing takes the focus"]
