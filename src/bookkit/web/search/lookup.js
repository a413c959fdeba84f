// Indexes the book's places, and says how well each matches a word.
import MiniSearch from "minisearch";
import { formsOf, isFiller, stemOf, wordsIn } from "./words.js";

const BOOST = { heading: 2, terms: 2, others: 2, meanings: 1.5, text: 1.3, chapter: 1, code: 0.5 };

function indexOf(places, targets) {
  const otherNames = places.map(() => []);
  for (const { things, others } of targets) {
    for (const { place } of things.flatMap(({ lessons }) => lessons)) {
      otherNames[place.id].push(...others);
    }
  }
  const eachWordOnce = (names) => [...new Set(names.flatMap(wordsIn))].join(" ");
  const index = new MiniSearch({
    fields: Object.keys(BOOST),
    tokenize: wordsIn,
    processTerm: formsOf,
    searchOptions: { boost: BOOST, tokenize: (stem) => [stem], processTerm: (stem) => stem },
  });
  for (const { id, entry, heading, chapter, terms, meanings } of places) {
    const names = { terms: eachWordOnce(terms), others: eachWordOnce(otherNames[id]) };
    // Only a term's name: its few words of text would outrank the section that teaches them.
    if (entry.name) index.add({ id, terms: entry.name });
    else index.add({ ...entry, ...names, id, heading, chapter, meanings: meanings.join(" ") });
  }
  return index;
}

// Gives a function from a phrase's words to those that count. Each has a weight, which is more if
// it is rare, and `matches`, which holds a number up to 1 for the id of each place that uses it.
export function makeLookUp(places, targets) {
  const index = indexOf(places, targets);

  function lookUp(word) {
    const stem = stemOf(word), hits = index.search(stem);
    // np.std may be called as a method.
    if (!hits.length && /\.\D/.test(word)) return lookUp(word.slice(word.indexOf(".") + 1));
    return {
      stem,
      weight: Math.log(1 + places.length / (hits.length + 5)),
      matches: new Map(hits.map(({ id, score }) => [id, score / hits[0].score])),
    };
  }

  // "P value" is looked up as "p-value".
  function lookUpJoined([first, ...rest]) {
    if (!first) return [];
    const joined = first.length === 1 && rest.length && lookUp(first + rest[0]);
    if (joined?.matches?.size) return [joined, ...lookUpJoined(rest.slice(1))];
    return [...isFiller(first) ? [] : [lookUp(first)], ...lookUpJoined(rest)];
  }

  return (words) => words.every(isFiller) ? words.map(lookUp) : lookUpJoined(words);
}
