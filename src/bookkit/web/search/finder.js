// Finds and ranks the entries that writing/search.py lists.
import MiniSearch from "minisearch";
import { isTerm, readDefinitions } from "./definitions.js";
import { formsOf, isFiller, wholeOf, wordsIn } from "./words.js";

const OPTIONS = { boost: { name: 4, title: 4, code: 0.7 }, processTerm: (form) => form };
// Each is tried only if the one before finds nothing.
const LOOSENESS = [{}, { prefix: true }, { prefix: true, fuzzy: 0.25 }];
const all = (queries) => ({ combineWith: "AND", queries });
const any = (queries) => ({ combineWith: "OR", queries });

function keywords(text) {
  const words = wordsIn(text).map(([word]) => word);
  return words.every(isFiller) ? words : words.filter((word) => !isFiller(word));
}

function indexOf(entries) {
  const index = new MiniSearch({
    fields: ["name", "title", "text", "code"],
    tokenize: (text) => wordsIn(text).map(([word]) => word),
    processTerm: formsOf,
  });
  entries.forEach((entry, id) => {
    // Only a term's name: its few words of text would outrank the section that teaches them.
    if (isTerm(entry)) index.add({ id, name: entry.name });
    else if (!entry.name) index.add({ id, ...entry });
  });
  return index;
}

export function makeFinder(book) {
  const index = indexOf(book.entries);
  const { definitionsOf, meaningOf, nearestDefinitionsOf, withLessons } = readDefinitions(book);
  const asMeant = (text) => meaningOf(text) ? [all(keywords(meaningOf(text)).map(wholeOf))] : [];

  // "t-test" may be written "t test", and "np.std" may be called as a method.
  function waysToWrite(word) {
    const parts = word.includes(".") ? word.split(".").slice(-1) : word.split(/[-‐–]/);
    const apart = parts.every((part) => part.length > 1) ? [all(parts.map(wholeOf))] : [];
    return any([wholeOf(word), ...apart, ...asMeant(word)]);
  }

  return function find(typed) {
    const words = keywords(typed);
    if (!words.length) return { found: [], forms: [] };
    const query = any([all(words.map(waysToWrite)), wholeOf(words.join("-")), ...asMeant(typed)]);
    let hits = [];
    const needed = LOOSENESS.find((loose) => {
      hits = index.search(query, { ...OPTIONS, ...loose });
      return hits.length;
    });
    const defined = [typed, meaningOf(typed) ?? ""].flatMap(definitionsOf);
    // A mistyped term should lead where the term itself does.
    if (needed?.fuzzy && !defined.length) defined.push(...nearestDefinitionsOf(typed));
    const places = new Map();
    for (const entry of [...defined, ...hits.flatMap(({ id }) => withLessons(book.entries[id]))]) {
      const place = `${entry.page}#${entry.section ?? entry.anchor}`;
      const defines = isTerm(entry) && defined.includes(entry);
      if (!places.has(place)) places.set(place, { ...entry, defines });
    }
    return { found: [...places.values()], forms: [...new Set(hits.flatMap(({ terms }) => terms))] };
  };
}
