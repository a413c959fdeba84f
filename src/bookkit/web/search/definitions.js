// Where each term is defined, and the book's own name for an abbreviation or synonym.
import MiniSearch from "minisearch";
import { nameOf } from "./words.js";

export const addressOf = ({ page, anchor }) => `${page}#${anchor}`;
// Bold words that end in a stop are the heading of a paragraph, and define nothing.
export const isTerm = ({ name, taught }) => Boolean(taught) || /[^.:?]$/.test(name ?? "");

// "Posterior, prior" and "Cross-validation (CV)" each give two more names.
const namesIn = (heading) => [heading, ...heading.split(/[,()]/)].map(nameOf).filter(Boolean);

export function readDefinitions({ entries, synonyms }) {
  const byAddress = new Map(entries.map((entry) => [addressOf(entry), entry]));
  // A glossary entry comes after the places where its term is taught.
  const withLessons = (entry) => [
    ...(entry.taught ?? []).map((address) => byAddress.get(address)).filter(Boolean),
    entry,
  ];
  const definitions = new Map();
  const meanings = new Map(Object.entries(synonyms).map(([name, ours]) => [nameOf(name), ours]));

  const glossaryFirst = entries.filter(isTerm).sort((a, b) => !a.taught - !b.taught);
  for (const entry of glossaryFirst) {
    for (const name of namesIn(entry.name)) {
      definitions.set(name, [...definitions.get(name) ?? [], ...withLessons(entry)]);
    }
    const [, long, short] = entry.name.match(/^(.*) \((.*)\)$/) ?? [];
    if (short) meanings.set(nameOf(short), long);
  }
  const names = new MiniSearch({ fields: ["id"] });
  names.addAll([...definitions.keys()].map((id) => ({ id })));
  function nearestDefinitionsOf(phrase) {
    const [nearest] = names.search(nameOf(phrase), { fuzzy: 0.2 });
    return definitions.get(nearest?.id) ?? [];
  }

  return {
    withLessons,
    nearestDefinitionsOf,
    definitionsOf: (phrase) => definitions.get(nameOf(phrase)) ?? [],
    meaningOf: (phrase) => meanings.get(nameOf(phrase)),
  };
}
