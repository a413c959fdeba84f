// Recognises the book's terms and headings, and the other names for them, among a query's words.
import SearchableMap from "minisearch/SearchableMap";
import { isFiller, partsOf, plainWordsIn, stemOf } from "./words.js";

const MOST_WORDS = 8;
const slipsAllowed = ({ length }) => length < 7 ? 0 : length < 18 ? 1 : 2;
const CONTRASTS = "vs, versus, or, and, and a, instead of, rather than, better than".split(", ");
const singular = (word) => partsOf(word).join("").replace(/(?<=..[^s])s$/, "");
const uninflected = (word) => word.replace(/(?<=\w{3})(\w)\1?(?:ing|ed|e)$/, "$1");
const isSkipped = (word) => ["the", "of", "my", "your"].includes(word);

// What a name is filed under. `joined` is the same for "p value" and "pvalue", `spaced` for "A/B test"
// and "A/B testing", and `stemmed` for "conditionally independent" and "conditional independence".
function keysOf(words) {
  const kept = words.filter((word) => !isSkipped(word)), plain = kept.map(singular);
  // Alone, a stem says too little: "precise" is not "precision".
  const stems = kept.length > 1 ? kept.map(stemOf) : plain.map(uninflected);
  return {
    joined: plain.join(""),
    spaced: `=${plain.map(uninflected).join(" ")}`,
    stemmed: `~${stems.join("")}`,
  };
}

// "Posterior, prior" and "Cross-validation (CV)" each give two names.
export const namesIn = (term) => [
  term,
  ...term.replace(/ \(.*?\)/, "").split(", "),
  ...term.match(/(?<=\().*(?=\))/) ?? [],
];

// "Mean vs median" also stands for "median or mean", "mean instead of median" and the like.
function waysToAsk(name) {
  const sides = name.split(" vs ");
  if (sides.length === 1) return sides;
  return CONTRASTS.flatMap((word) =>
    [sides, sides.toReversed()].map((each) => each.join(` ${word} `))
  );
}

// `named` pairs a name with whatever it names. `synonyms` lists the other names for each of ours.
export function makeRecogniser(named, synonyms) {
  const meanings = new SearchableMap();
  function add(name, meaning) {
    for (const key of Object.values(keysOf(plainWordsIn(name)))) {
      meanings.fetch(key, () => new Set()).add(meaning);
    }
  }

  function lookUp(words, allowsSlips) {
    const { spaced, joined, stemmed } = keysOf(words);
    // Small words must stay apart, or "give me an example" would be about the mean.
    const hasFiller = words.some((word) => isFiller(word) && !isSkipped(word));
    const found = hasFiller ? meanings.get(spaced) : meanings.get(joined) ?? meanings.get(stemmed);
    if (found || !allowsSlips || hasFiller || words.length === 1) return [...found ?? []];
    // A slip that makes a real word, as in "confidence internal", shows only in the whole name.
    const slips = slipsAllowed(joined);
    const [nearest] = [...meanings.fuzzyGet(joined, slips).values()].sort((a, b) => a[1] - b[1]);
    return [...nearest?.[0] ?? []];
  }

  for (const [name, thing] of named) add(name, { things: [thing] });
  const thingsNamed = (name) => lookUp(plainWordsIn(name)).flatMap(({ things }) => things);
  const targets = Object.entries(synonyms)
    .map(([ours, others]) => ({ ours, others, things: thingsNamed(ours) }));
  for (const target of targets) {
    for (const other of target.others.flatMap(waysToAsk)) add(other, target);
  }

  // Cuts the words into phrases, the longest names first. A word in no name is a phrase alone.
  function recognise(words, allowsSlips) {
    for (let length = Math.min(words.length, MOST_WORDS); length; length--) {
      for (let start = 0, end = length; end <= words.length; start++, end++) {
        const run = words.slice(start, end);
        if (isSkipped(run[0]) || isSkipped(run.at(-1))) continue;
        const found = lookUp(run, allowsSlips);
        if (!found.length) continue;
        return [
          ...recognise(words.slice(0, start), allowsSlips),
          { words: run, meanings: found },
          ...recognise(words.slice(end), allowsSlips),
        ];
      }
    }
    return words.map((word) => ({ words: [word], meanings: [] }));
  }
  return { recognise, targets };
}
