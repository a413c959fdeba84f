// How far the reader has got: marks in the contents, and an offer to continue on the front page.
import { make } from "../make.js";

(() => {
  const { linkTo, load, pageAt, whenParsed } = labutilsSite;
  const progress = labutilsProgress;
  const here = pageAt(location.href);
  const LANDMARKS = "article :is(section, .exercise, .lu-question)[id]:not(.admonition *)";
  const menuLinks = () => [...document.querySelectorAll(".bd-docs-nav a.internal[href]")];

  function notePlace() {
    const passed = [...document.querySelectorAll(LANDMARKS)]
      .filter((each) => each.checkVisibility?.() ?? true)
      .findLast((each) => each.getBoundingClientRect().top < innerHeight / 3);
    const { page, anchor } = progress.get("place") ?? {};
    if (!passed || (page === here && anchor === passed.id)) return;
    progress.update("place", { page: here, anchor: passed.id });
  }

  if (here.startsWith("chapters/")) {
    let timer;
    addEventListener("scroll", () => {
      timer ??= setTimeout(() => (timer = null, notePlace()), 400);
    });
    addEventListener("pagehide", () => timer && notePlace());
  }

  // The menu says whether this edition still has the page, and what it is now called.
  function offerToContinue(put) {
    const offer = make("p", { className: "lu-continue", hidden: true });
    put(offer);
    progress.follow("place", ({ page, anchor }) => {
      const entry = menuLinks().find((link) => pageAt(link.href) === page);
      offer.hidden = !entry;
      const title = entry?.textContent.trim().replace(/^[\d.]+\s+/, "");
      if (entry) {
        offer.replaceChildren(make("a", { href: linkTo(page, anchor) }, `Continue: ${title}`));
      }
    });
  }

  if (here === "" || here === "index") {
    whenParsed("article .lu-start", (start) => {
      document.querySelector(".lu-continue")?.remove();
      offerToContinue((offer) => start.prepend(offer));
    });
    whenParsed("article h1", (title) => {
      if (!document.querySelector(".lu-start")) offerToContinue((offer) => title.after(offer));
    });
  }

  function tally({ questions, exercises }) {
    const ids = [...questions, ...Object.keys(exercises)];
    return { done: ids.filter((id) => progress.get(id)?.done).length, total: ids.length };
  }
  labutilsSite.tally = tally;

  async function markContents() {
    const isBegun = [...progress.all().values()].some((record) => record.done);
    const chapters = isBegun ? await load("practice/contents.js").catch(() => []) : [];
    for (const link of menuLinks()) {
      const chapter = chapters.find(({ page }) => page === pageAt(link.href));
      const { done, total } = chapter ? tally(chapter) : {};
      link.querySelector(".lu-mark")?.remove();
      if (!done) continue;
      const words = `${done} of ${total} right`;
      const mark = make("span", {
        className: "lu-mark",
        role: "img",
        ariaLabel: words,
        title: words,
      });
      mark.style.setProperty("--done", `${100 * done / total}%`);
      link.append(mark);
    }
  }

  addEventListener("DOMContentLoaded", markContents);
  progress.onChange((id) => (id === null || /^[qx]-/.test(id)) && markContents());
})();
