// Cuts the book's text and the reader's query into words, in the same way.
import { stemmer } from "stemmer";
import { respelt } from "./spelling.js";

const WORD = /[\p{L}\p{N}_]+(?:[-‐–.'’][\p{L}\p{N}_]+)*/gu;
const HYPHEN = /[-‐–]/;
const JOINER = /[-‐–_]|\.(?!\d)/; // but not a decimal point
const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
// English's small words, and those with which people ask a question.
const FILLERS = new Set(
  `a about actually again also always am an and any anyone anything are arent as at basically
  basics be been being between but by calculate calculated calculating called can cant compute
  could deal define definition did didnt difference differences do does doesnt doing dont easy
  ever exactly example examples explain explained explaining explanation figure find for formula
  from get gets getting give got had handle happen happens has have help how hows i idea if im
  important in instead interpret interpretation interpreting into intro introduction intuition
  is isnt it its ive just know lesson like make makes me meaning meant my need of ok okay on or
  our overview please purpose rather really s say says section should shouldnt show simple
  simply so solve some someone something stuff tell tells terms than that thats the their them
  then there these they thing things this those to tutorial understand understanding us use used
  useful using versus very vs want was wat way we were what whats when where wheres whether
  which who why will with wont work works would you your`.split(/\s+/),
);

// The book uses each word many times over, and respelling and stemming are slow.
function remembered(work) {
  const done = new Map();
  return (word) => done.get(word) ?? done.set(word, work(word)).get(word);
}

export const wordsIn = (text) => text.match(WORD) ?? [];
export const placedWordsIn = (text) => [...text.matchAll(WORD)];

// "2-Tailed" gives "two" and "tailed".
export const partsOf = remembered((word) => {
  const parts = respelt(word).replace(/['’]s?/g, "").split(JOINER).filter(Boolean);
  return parts.map((part) => /^(\d|10)$/.test(part) ? NUMBERS[part] : part);
});

export const stemOf = remembered((word) => stemmer(partsOf(word).join("")));

// "p-value" is found whole, and by "value". It is not found by "p".
export const formsOf = remembered((word) => {
  const parts = partsOf(word);
  const dotted = word.split(/\.(?!\d)/);
  const inner = parts.filter((part) => part.length > 1);
  return [...new Set([word, ...dotted, ...inner].map(stemOf))].filter(Boolean);
});

export const isFiller = (word) => FILLERS.has(word);

// In lower case and split at hyphens. A name in code, such as np.std, stays whole.
export const plainWordsIn = (text) =>
  wordsIn(text).flatMap((word) => word.split(HYPHEN))
    .flatMap((word) => /[._]/.test(word) ? word.toLowerCase() : partsOf(word));
