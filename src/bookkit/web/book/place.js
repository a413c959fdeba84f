// Keeps the reader's place when a browser would lose it.
const BLOCKS = "section > :not(section)";

// Back may load the page afresh, which shuts the problem whose link to a table was followed.
export function keepFolds(article) {
  // A card is drawn later, and opening its solution would count as a mistake.
  const all = () => [...article.querySelectorAll("details:not(.lu-card *)")];
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    all().forEach((fold, place) => fold.open ||= history.state?.folds?.[place]);
  }
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("a[href]")) return;
    history.replaceState({ ...history.state, folds: all().map(({ open }) => open) }, "");
  });
}

// Turning a phone changes the height of everything above the reader.
export function keepPlace(article) {
  let place, width = innerWidth;

  function note() {
    if (innerWidth !== width) return; // the turn itself scrolls the page
    const block = [...article.querySelectorAll(BLOCKS)].find((each) =>
      each.getBoundingClientRect().bottom > readingLine()
    );
    const { top, height } = block?.getBoundingClientRect() ?? {};
    place = block && scrollY ? { block, share: (readingLine() - top) / (height || 1) } : null;
  }

  addEventListener("scroll", note, { passive: true });
  addEventListener("resize", () => {
    if (innerWidth === width) return;
    width = innerWidth;
    if (!place) return;
    const { top, height } = place.block.getBoundingClientRect();
    scrollBy(0, top + place.share * height - readingLine());
  });
}

const readingLine = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
