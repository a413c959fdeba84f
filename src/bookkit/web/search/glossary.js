// The glossary's filter. It reads what is typed as the search does.
import { namesIn } from "./names.js";
import { makeReader } from "./query.js";
import { formsOf, plainWordsIn, stemOf, wordsIn } from "./words.js";

const bare = (text) => plainWordsIn(text).join("").replace(/[._]/g, "");

// A formula is on the page twice, once for screen readers, and a term ends in a link to itself.
function textOf(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll(".katex-mathml, .headerlink").forEach((part) => part.remove());
  return copy.textContent;
}

// Gives the terms that a query names or begins. Failing those, it gives the terms that hold it once
// corrected, then those whose other names it begins, and then those whose entries hold its words.
function makeChooser(terms, synonyms) {
  const { read, targets } = makeReader({
    named: terms.flatMap((term) => term.names.map((name) => [name, term])),
    synonyms,
    texts: terms.map(({ meaning }) => meaning),
  });
  const otherNames = targets.map(({ others, things }) => ({ others: others.map(bare), things }));

  return function choose(typed) {
    const { phrases } = read(typed);
    const named = phrases.flatMap(({ meanings }) => meanings.flatMap(({ things }) => things));
    const words = phrases.flatMap(({ words }) => words);
    const given = bare(typed), corrected = bare(words.join(" "));
    const isBegun = (name) => name.startsWith(given);
    return [
      [...terms.filter(({ endings }) => !given || endings.some(isBegun)), ...named],
      terms.filter(({ endings }) => endings.some((name) => name.includes(corrected))),
      otherNames.flatMap(({ others, things }) => others.some(isBegun) ? things : []),
      terms.filter(({ forms }) => words.every((word) => forms.has(stemOf(word)))),
    ].find(({ length }) => length) ?? [];
  };
}

function readTerm(heading) {
  const elements = [heading, heading.nextElementSibling];
  const [name, meaning] = elements.map(textOf);
  // A synonym may be given for the chapter's name for a term, which its link spells out.
  const links = [...elements[1].querySelectorAll("a")];
  return {
    elements,
    meaning,
    names: [...namesIn(name), ...links.map(({ hash }) => hash.replace(/^#(term-)?/, ""))],
    // The name from each of its words onwards.
    endings: plainWordsIn(name).map((_, start, words) => bare(words.slice(start).join(" "))),
    forms: new Set(wordsIn(`${name} ${meaning}`).flatMap(formsOf)),
  };
}

export function filterGlossary(filter, synonyms) {
  const count = filter.parentElement.querySelector(".lu-count");
  const terms = [...document.querySelectorAll(".lu-glossary > dt")].map(readTerm);
  const choose = makeChooser(terms, synonyms);

  function apply() {
    const shown = new Set(choose(filter.value));
    for (const term of terms) term.elements.forEach((each) => each.hidden = !shown.has(term));
    count.textContent = shown.size < terms.length ? `${shown.size} of ${terms.length} terms` : "";
  }

  filter.addEventListener("input", apply);
  // A link cannot lead to a term that the filter has hidden.
  document.addEventListener("click", ({ target }) => {
    if (!target.closest(".lu-letters a, dialog a")) return;
    filter.value = "";
    apply();
  });
  apply(); // the reader may have begun to type
}
