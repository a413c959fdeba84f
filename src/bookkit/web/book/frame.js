// Mends the theme's header and menus for readers with a keyboard or a screen reader.
const NAMES = {
  ".primary-toggle, #pst-primary-sidebar-modal, nav.bd-docs-nav": "Chapters",
  ".secondary-toggle, #pst-secondary-sidebar-modal": "Contents of this page",
  "#pst-search-dialog": "Search",
};
const MODES = { auto: "as the system", dark: "dark", light: "light" };

function name(selector, text) {
  for (const element of document.querySelectorAll(selector)) {
    element.setAttribute("aria-label", text);
    if (element.title) element.title = text;
  }
}

function watch(element, attribute, respond) {
  new MutationObserver(respond).observe(element, { attributeFilter: [attribute] });
}

export function nameControls() {
  for (const [selector, text] of Object.entries(NAMES)) name(selector, text);
  // An icon is a character that means nothing outside its font.
  for (const icon of document.querySelectorAll(".fa-solid:empty:not([aria-label])")) {
    icon.setAttribute("aria-hidden", "true");
  }
  const root = document.documentElement;
  const nameSwitch = () =>
    name(".theme-switch-button", `Colours: ${MODES[root.dataset.mode ?? "auto"]}`);
  watch(root, "data-mode", nameSwitch);
  nameSwitch();
}

// The theme takes the focus off a button that is pressed, to close a tooltip that this site lacks.
export function keepFocus() {
  for (const button of document.querySelectorAll(".bd-header-article button")) {
    button.blur = () => {};
  }
}

// Scrolls the menu alone, and returns the link to where the reader is.
function revealCurrent(menu) {
  const link = menu.querySelector("a[aria-current]");
  if (!link) return null;
  const { top, bottom } = link.getBoundingClientRect(), frame = menu.getBoundingClientRect();
  if (top < frame.top || bottom > Math.min(frame.bottom, innerHeight)) {
    menu.scrollTop += (top + bottom - innerHeight) / 2;
  }
  return link;
}

export function openMenusAtCurrent() {
  document.querySelector(".bd-docs-nav li.current > a[href='#']")
    ?.setAttribute("aria-current", "page");
  for (const drawer of document.querySelectorAll("dialog[id$='-sidebar-modal']")) {
    watch(drawer, "open", () => drawer.open && revealCurrent(drawer)?.focus());
  }
  // On a wide screen, by now, the theme has scrolled the menu to where it was on the last page.
  addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll("#pst-primary-sidebar").forEach(revealCurrent);
  });
}
