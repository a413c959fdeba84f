// The list of slides, under their sections' headings.
import { button, make } from "../make.js";
import { textOf, wordsOf } from "./copies.js";
import { headingOf } from "./sheets.js";

const NAMES = { code: "Code", table: "Table", figure: "Figure" };

function labelOf({ passage: { kind, title }, steps, isContinued }) {
  if (title && isContinued) return `${textOf(title)} (continued)`;
  const words = steps.flat().map(textOf).find((text) => text.trim())?.trim().slice(0, 120) ?? "";
  if (title) return textOf(title).includes(":") ? textOf(title) : `${textOf(title)}: ${words}`;
  return kind in NAMES && !words.startsWith("Fig") ? `${NAMES[kind]}: ${words}` : words;
}

export function showContents(view, slides, current, go) {
  const list = make("dialog", { className: "lu-slide-list", ariaLabel: "Slides" });
  const entries = slides.map((slide, place) => {
    const { section } = slide.passage;
    if (section !== slides[place - 1]?.passage.section) {
      list.append(make("h2", {}, ...wordsOf(headingOf(section))));
    }
    return list.appendChild(button(`${place + 1}. ${labelOf(slide)}`, () => (close(), go(place))));
  });

  function close() {
    list.remove();
    view.focus();
  }

  list.onclick = ({ target }) => target === list && close();
  view.append(list);
  list.showModal();
  entries[current].setAttribute("aria-current", "true");
  entries[current].focus();
  entries[current].scrollIntoView({ block: "center" });

  // Returns what each key does while the list is open.
  const move = (by) => () => entries[entries.indexOf(document.activeElement) + by]?.focus();
  const [Home, End] = [0, -1].map((place) => () => entries.at(place).focus());
  return { ArrowDown: move(1), ArrowUp: move(-1), Home, End, Escape: close, l: close };
}
