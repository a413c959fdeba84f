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

// Gives the terms that hold what is typed or that it names. Failing those, it gives the terms whose
// other names begin with it, and then those whose entries hold all its words.
function makeChooser(terms, synonyms) {
  const { read, targets } = makeReader({
    named: terms.flatMap((term) =>
      [...namesIn(term.name), ...term.taughtAs].map((name) => [name, term])
    ),
    synonyms,
    texts: terms.map(({ meaning }) => meaning),
  });
  const holding = (text) => terms.filter(({ name }) => bare(name).includes(bare(text)));

  return function choose(typed) {
    const { phrases } = read(typed);
    const named = phrases.flatMap(({ meanings }) => meanings.flatMap(({ things }) => things));
    const begun = targets.filter(({ others }) =>
      others.some((other) => bare(other).startsWith(bare(typed)))
    );
    const stems = phrases.flatMap(({ words }) => words.map(stemOf));
    return [
      [...holding(typed), ...named],
      phrases.length ? holding(phrases.flatMap(({ words }) => words).join(" ")) : [],
      begun.flatMap(({ things }) => things),
      terms.filter(({ forms }) => stems.every((stem) => forms.has(stem))),
    ].find((chosen) => chosen.length) ?? [];
  };
}

export function filterGlossary(filter, synonyms) {
  const count = filter.parentElement.querySelector(".lu-count");
  const terms = [...document.querySelectorAll(".lu-glossary > dt")].map((heading) => {
    const elements = [heading, heading.nextElementSibling];
    const [name, meaning] = elements.map(textOf);
    const forms = new Set(wordsIn(`${name} ${meaning}`).flatMap(formsOf));
    // A synonym may be given for the chapter's name for a term, which its link spells out.
    const taughtAs = [...elements[1].querySelectorAll("a")]
      .map(({ hash }) => hash.replace(/^#(term-)?/, ""));
    return { elements, name, meaning, forms, taughtAs };
  });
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
