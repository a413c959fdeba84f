// Chooses the sentences of a chapter's prose that its slides need.
// A part is one element of a section: {source, kind, sentences}. Only a paragraph has sentences.
import { symbolsIn, textOf } from "./copies.js";

const MOVES_ON = /^\s*(Now|Next|Suppose|Here|Below|Let|To|We|Take)\b|[?:]\s*$/;
const NAMES_MARKS =
  /\b(figure|chart|plot|panel|picture|histogram|curve|bar|dot|line|slider|show|draw|below)(s|n)?\b/i;
const LONGEST_CAPTION = 300; // characters
// It shows nothing, so the paragraph before it is all that says what it does.
const SILENT_CELL = ".cell:has(> details):not(:has(.cell_output))";

export const continuesFormula = (sentence) => /^\s*[a-z]/.test(sentence.firstChild?.data ?? "");
const isTerm = (bold) => !/[.?]$/.test(bold.textContent);

// The sentences after a formula that finish its sentence, name its symbols or say what it is.
function explaining({ sentences }, formula) {
  const symbols = symbolsIn(formula.source);
  const explains = (each) =>
    continuesFormula(each) || [...symbolsIn(each)].some((symbol) => symbols.has(symbol));
  const end = sentences.findIndex((each) => !explains(each));
  const least = Number(/^\s*(It|This)\b/.test(sentences[0].textContent));
  return sentences.slice(0, end < 0 ? undefined : Math.max(end, least));
}

// What stands in for a caption: as much of the paragraph as fits, around the mention of a figure.
function describing({ sentences }) {
  const first = sentences.findIndex((each) => NAMES_MARKS.test(each.textContent));
  let start = first < 0 ? sentences.length - 1 : first, end = start + 1;
  const fits = (some) => some.map(textOf).join("").length <= LONGEST_CAPTION;
  while (end < sentences.length && fits(sentences.slice(start, end + 1))) end++;
  while (start > 0 && fits(sentences.slice(start - 1, end))) start--;
  return sentences.slice(start, end);
}

// A symbol is taken to be given by the first paragraph that holds it.
function givingSymbols(parts, chosen) {
  const seen = new Set(), unshown = new Map();
  function use(element) {
    for (const symbol of symbolsIn(element)) {
      seen.add(symbol);
      const giving = unshown.get(symbol) ?? [];
      unshown.delete(symbol);
      for (const sentence of giving) chosen.add(sentence), use(sentence);
    }
  }
  for (const { source, sentences, remark = [] } of parts) {
    if (!sentences) [source, ...remark].forEach(use);
    sentences?.forEach((sentence) => {
      if (chosen.has(sentence)) return use(sentence);
      for (const symbol of symbolsIn(sentence)) {
        if (!seen.has(symbol)) unshown.set(symbol, sentences);
        seen.add(symbol);
      }
    });
  }
}

// Gives each paragraph its `shown` sentences, and says whether it `teaches` or only leads in.
// A figure with no caption gets a `remark` on what is drawn, and an output one on what it shows.
export function chooseSentences(parts) {
  const chosen = new Set(), choose = (sentences) => sentences.forEach((each) => chosen.add(each));
  function teach(part, sentences) {
    choose(sentences);
    part.teaches ||= sentences.length > 0;
  }
  const ifParagraphBeside = ({ source }, other) =>
    other?.sentences && other.source.closest("section") === source.closest("section") && other;

  parts.forEach((part, place) => {
    const { source, kind, sentences } = part;
    const [before, after] = [-1, 1].map((by) => ifParagraphBeside(part, parts[place + by]));
    if (sentences && [...source.querySelectorAll("strong[id^=term-]")].some(isTerm)) {
      teach(part, sentences);
    }
    // The whole paragraph, since its last sentences lean on its first.
    if (before && ["formula", "list", "table", "code"].includes(kind)) choose(before.sentences);
    if (sentences && source.nextElementSibling?.matches(SILENT_CELL)) choose(sentences);
    if (after && kind === "formula") teach(after, explaining(after, part));
  });
  parts.forEach((part, place) => {
    const { source, kind } = part;
    if (kind === "figure" && !source.querySelector("figcaption")) {
      const text = ifParagraphBeside(
        part,
        parts.slice(0, place).findLast((each) => each.kind !== "code"),
      );
      // The words that lead into a cell are on its own slide.
      const isOfCell = parts[place - 1]?.source.contains(source);
      part.remark = text && !isOfCell ? describing(text) : [];
    } else if (kind === "code" && source.querySelector(".output")) {
      const text = ifParagraphBeside(part, parts[place + 1]);
      const opening = text ? text.sentences : [];
      const leadsOn = ({ textContent: words }) =>
        MOVES_ON.test(words) || parts[place + 2]?.kind === "figure" && NAMES_MARKS.test(words);
      const end = opening.findIndex((each) => chosen.has(each) || leadsOn(each));
      part.remark = end < 0 ? opening : opening.slice(0, end);
    }
    part.remark &&= part.remark.map((each) => each.cloneNode(true));
  });
  givingSymbols(parts, chosen);
  for (const part of parts) part.shown = part.sentences?.filter((each) => chosen.has(each));
}
