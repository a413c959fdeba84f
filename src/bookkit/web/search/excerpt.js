import { formsOf, placedWordsIn } from "./words.js";

const [BEFORE, LENGTH] = [8, 34]; // in words

// The passage with most of the forms that were found, as text and <mark> elements.
export function excerpt(entry, forms) {
  const [prose, code] = [entry.text, entry.code ?? ""].map((text) => passage(text, forms));
  return (prose.score || !code.score ? prose : code).pieces;
}

function passage(text, forms) {
  const words = placedWordsIn(text);
  const matched = words.map(([word]) => formsOf(word).find((form) => forms.includes(form)));
  let first = 0, score = 0;
  matched.forEach((form, place) => {
    const near = form ? new Set(matched.slice(place, place + 4).filter(Boolean)).size : 0;
    if (near > score) [first, score] = [Math.max(0, place - BEFORE), near];
  });
  if (words.length <= LENGTH) first = 0;

  const pieces = first ? ["… "] : [];
  let position = first && words[first].index;
  words.slice(first, first + LENGTH).forEach(({ 0: word, index }, n) => {
    const mark = Object.assign(document.createElement("mark"), { textContent: word });
    pieces.push(text.slice(position, index), matched[first + n] ? mark : word);
    position = index + word.length;
  });
  return {
    score,
    pieces: [...pieces, first + LENGTH < words.length ? " …" : text.slice(position)],
  };
}
