// What every page needs.
import { make } from "../make.js";
import { keepFocus, nameControls, openMenusAtCurrent } from "./frame.js";
import { keepFolds, keepPlace } from "./place.js";
import { offerSheets, preparePrinting } from "./printing.js";

const article = document.querySelector("article") ?? document.body;
const searchScript = new URL("search.js", document.currentScript.src);

// Whatever scrolls must be reachable from a keyboard too.
const SCROLLERS = "pre, .katex-display, .output, .pst-scrollable-table-container, .lu-table";
new ResizeObserver(() => {
  for (const element of article.querySelectorAll(SCROLLERS)) {
    const isTall = element.matches(".lu-table") && element.scrollHeight > element.clientHeight;
    if (isTall || element.scrollWidth > element.clientWidth) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  }
}).observe(article);

// Sphinx calls the bibliography a list, but gives its entries a role that is not a list item.
for (const entry of article.querySelectorAll("[role=doc-biblioentry]")) {
  entry.setAttribute("role", "listitem");
}

// myst-nb calls every fold "Toggle hidden content", whatever it says on the screen.
for (const fold of article.querySelectorAll("details.hide > summary")) {
  fold.removeAttribute("aria-label");
}

// A link to a place on this page loads nothing, so its drawer would stay open.
document.addEventListener("click", ({ target }) => {
  target.closest("dialog a[href]")?.closest("dialog").close();
});

// The search is as heavy as a chapter, so it waits until it is wanted.
const noSearch = make("p", { className: "lu-count", role: "status" });
let hasSearch = false;
function loadSearch(event) {
  if (hasSearch) return;
  hasSearch = true;
  function onerror() {
    hasSearch = false;
    noSearch.textContent = "The search could not be loaded. Check your connection.";
    event?.target.form.after(noSearch);
  }
  const onload = () => noSearch.remove();
  document.head.append(make("script", { src: searchScript, onload, onerror }));
}
for (const form of document.querySelectorAll("form.bd-search")) {
  for (const type of ["focusin", "input"]) form.addEventListener(type, loadSearch);
  if (!form.closest("dialog")) loadSearch();
}
// It also holds the glossary's filter, and reopens the dialog after Back from a result.
if (article.querySelector(".lu-filter") || history.state?.search) loadSearch();

// So does the lecture view.
const lectureLink = article.querySelector(".lu-present");
const present = async (slide) => (await labutilsSite.load("lecture.js"))(article, slide);
lectureLink?.addEventListener("click", (event) => {
  event.preventDefault();
  present().catch(() => lectureLink.textContent = "Lecture view did not load. Try again");
});
const slide = new URLSearchParams(location.search).get("slide");
if (lectureLink && slide !== null) present(parseInt(slide));

nameControls();
keepFocus();
openMenusAtCurrent();
keepFolds(article);
keepPlace(article);
preparePrinting(article);
offerSheets(article);
