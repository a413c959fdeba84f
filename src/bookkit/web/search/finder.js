// Ranks the book's places: by the names in a query that they teach, and by its words that they use.
import { makeLookUp } from "./lookup.js";
import { readPlaces } from "./places.js";
import { makeReader } from "./query.js";
import { plainWordsIn } from "./words.js";

const LEAST_COVERAGE = 0.45; // of the query's weight, for a place that teaches none of its names
const NAMED = 1.4; // a name says more about the subject than other words as rare
const NEARBY = 0.3; // the credit for being in the chapter that teaches a name
const SECONDARY = 0.6; // the worth of a place that sums up or lists what is taught elsewhere

const sum = (list, value) => list.reduce((total, each) => total + value(each), 0);
const weightOf = (list) => sum(list, ({ weight }) => weight);

function lessonsOf({ ours, things }) {
  return things.flatMap(({ lessons, term }) =>
    // The synonyms' choice of a place is as sure as the glossary's.
    ours && !term?.taught ? lessons.map((each) => ({ ...each, sureness: 1 })) : lessons
  );
}

// What the text may say instead: our name for a synonym, or "SD" for "standard deviation".
function wordingsOf({ ours, things }) {
  const terms = things.flatMap(({ term }) => term?.name ?? []);
  const isHeading = things.length && !terms.length; // "Is the die fair?" is no name for a test
  return [
    ...ours && !isHeading ? [ours] : [],
    ...terms.flatMap((name) => name.match(/^(.*) \((.*)\)$/)?.slice(1) ?? []),
  ];
}

function weigh({ words, meanings }, lookUp) {
  const wordings = [words, ...meanings.flatMap(wordingsOf).map(plainWordsIn)].map(lookUp);
  const lessons = meanings.flatMap(lessonsOf).sort((a, b) => b.sureness - a.sureness);
  return { weight: weightOf(wordings[0]) * (lessons.length ? NAMED : 1), wordings, lessons };
}

// How well a place matches a phrase's words, and what share of them it uses, in the best wording.
function usage({ id }, { wordings }) {
  const mean = (words, value) =>
    sum(words, ({ weight, matches }) => weight * value(matches.get(id) ?? 0)) / weightOf(words) ||
    0;
  const best = (value) => Math.max(...wordings.map((words) => mean(words, value)));
  return { match: best((match) => match), used: best(Math.sign) };
}

// A place's score and the entry to link to, or nothing if it has too little of the query.
function rate(place, phrases) {
  let score = 0, coverage = 0, best;
  for (const phrase of phrases) {
    const share = phrase.weight / weightOf(phrases);
    const { match, used } = usage(place, phrase);
    const lesson = phrase.lessons.find((each) => each.place === place);
    const nearby = phrase.lessons.find(({ entry }) => entry.page === place.entry.page);
    const taught = lesson?.sureness ?? (nearby && place.isInChapter ? NEARBY * nearby.sureness : 0);
    if (lesson && share * taught > (best?.credit ?? 0)) {
      best = { ...lesson, credit: share * taught };
    }
    score += share * (match + taught);
    // A query that is only a name starts where that is chiefly taught.
    if (share === 1 && taught === 1) score += 1;
    coverage += share * (lesson ? 1 : used);
  }
  if (!best && coverage < LEAST_COVERAGE) return [];
  const isSecondary = place.isRoutine || place.entry.taught || !place.isInChapter && !best;
  return [{
    score: score * coverage * (isSecondary ? SECONDARY : 1),
    entry: (best ?? place).entry,
  }];
}

// Gives a function from what is typed to the entries `found`, the best first, the `stems` to mark
// in them, and `alsoSought`: the corrections and the book's own terms that it looked for as well.
export function makeFinder(entries, synonyms) {
  const { places, named } = readPlaces(entries);
  const texts = entries.flatMap(({ name, text, code }) => name ? [] : [text, code]);
  const { read, targets } = makeReader({ named, synonyms, texts });
  const lookUp = makeLookUp(places, targets);

  return function find(typed) {
    const { phrases, corrections } = read(typed);
    const weighed = phrases.map((phrase) => weigh(phrase, lookUp));
    const rated = places.flatMap((place) => rate(place, weighed));
    const ourTerms = phrases.flatMap(({ meanings }) => meanings)
      .flatMap(({ ours, things }) => ours && things.some(({ term }) => term) ? ours : []);
    return {
      found: rated.sort((a, b) => b.score - a.score).map(({ entry }) => entry),
      stems: weighed.flatMap(({ wordings }) => wordings.flat().map(({ stem }) => stem)),
      alsoSought: [...new Set([...corrections, ...ourTerms])],
    };
  };
}
