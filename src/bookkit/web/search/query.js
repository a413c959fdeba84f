// Reads a query as a list of phrases. The search and the glossary's filter both start here.
import { makeRecogniser } from "./names.js";
import { makeCorrector } from "./typos.js";
import { isFiller, plainWordsIn } from "./words.js";

const MOST = { characters: 200, words: 24 };
// In "what does bias mean", the last word is not the statistician's.
const MEAN_AS_VERB =
  /(\b(?:do|does|did) (?!(?:the|a) mean\b(?! mean)).+?) means?(?=\W*$| (?:in|for|by|if|when|to|and|exactly|about)\b)/i;

export function makeReader({ named, synonyms, texts }) {
  const { recognise, targets } = makeRecogniser(named, synonyms);
  const names = [...named.map(([name]) => name), ...Object.values(synonyms).flat()];
  const correct = makeCorrector(names, texts);

  function read(typed) {
    const asked = typed.slice(0, MOST.characters).replace(/\s+/g, " ").replace(MEAN_AS_VERB, "$1");
    const given = plainWordsIn(asked).slice(0, MOST.words);
    // "Boxplot" is no word of the book's, but it is no slip either.
    const inNames = recognise(given).flatMap(({ words, meanings }) => meanings.length ? words : []);
    const words = given.map((word, place) =>
      inNames.includes(word) ? word : correct(word, place === given.length - 1)
    );
    const phrases = recognise(words, true);
    const telling = phrases.filter(({ words, meanings }) => meanings.length || !isFiller(words[0]));
    return {
      phrases: telling.length ? telling : phrases,
      corrections: words.filter((word, place) => !word.startsWith(given[place])),
    };
  }
  return { read, targets };
}
