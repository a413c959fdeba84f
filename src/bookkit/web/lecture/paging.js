// Measures passages and deals their steps onto slides. What is too long is split, not shrunk.
// A slide is {passage, steps, kept}, where `kept` are blocks of earlier slides that stay in view.
import { make } from "../make.js";
import { ROOM, sheetFor } from "./sheets.js";

const GAP = 10, FOOT = 8; // as in lecture.css
const PIECES =
  "tbody > tr, .lu-line, .lu-sentence, li, :is(.lu-conclusion, .lu-step, .lu-working) > *, dd";
// A table or formula that is a little too wide is made this much smaller at most.
const LEAST_ZOOM = 0.85;
const INSTRUCTION = /^\([a-z]\) |^Use the \S+ table\.$/;

function halves(block, piecesOf) {
  if (piecesOf(block).length < 2) return [block];
  return [0, 1].map((half) => {
    const copy = block.cloneNode(true), pieces = piecesOf(copy);
    const middle = Math.ceil(pieces.length / 2);
    for (const each of half ? pieces.slice(0, middle) : pieces.slice(middle)) {
      for (const element of [each].flat()) element.remove();
    }
    return copy;
  });
}

// The outermost pieces of which there are several.
function linesOf(block) {
  const all = [...block.querySelectorAll(PIECES)];
  const outer = all.filter((each) => !all.some((other) => other !== each && other.contains(each)));
  return outer.length === 1 ? linesOf(outer[0]) : outer;
}

// The first column names the rows, so each half keeps it.
function columnsOf(block) {
  const rows = [...block.rows ?? []].map((row) => [...row.cells]);
  if (block.querySelector("[colspan], [rowspan]")) return [];
  return (rows[0] ?? []).map((_, column) => rows.map((cells) => cells[column])).slice(1);
}

// Notes each block's size and each passage's room, in one layout of them all.
async function measure(passages, bench) {
  const sheets = passages.map((passage) => sheetFor(passage, passage.steps.flat()));
  bench.replaceChildren(...sheets);
  bench.getBoundingClientRect(); // asks for any font that is still needed
  await document.fonts.ready;
  passages.forEach((passage, place) => {
    const blocks = passage.steps.flat(), sheet = sheets[place];
    const top = blocks[0].getBoundingClientRect().top - sheet.getBoundingClientRect().top;
    passage.room = ROOM.height - FOOT - top + GAP;
    const width = sheet.firstChild.clientWidth;
    for (const block of blocks) {
      block.depth = block.getBoundingClientRect().height + GAP;
      block.fit = block.scrollWidth > width + 1 ? width / block.scrollWidth : 1;
    }
  });
}

const depthOf = (blocks) => blocks.reduce((sum, { depth }) => sum + depth, 0);

// Makes one change towards fitting, and says whether the passage must be measured again.
function adjust(passage) {
  const { kind, room, steps } = passage, blocks = steps.flat();
  if (kind !== "prose" && !passage.isDense && depthOf(blocks) > room) return passage.isDense = true;
  const split = (block) => {
    if (block.depth > room) return halves(block, linesOf);
    return block.fit < LEAST_ZOOM ? halves(block, columnsOf) : [block];
  };
  passage.steps = steps.map((step) => step.flatMap(split));
  return passage.steps.flat().length > blocks.length;
}

// What a step needs from earlier slides stays in view, as far as it fits.
function keptBefore(step, { kind, source, steps, room }) {
  const place = steps.indexOf(step);
  if (place < 1 || kind === "prose") return [];
  const latest = place > 1 || kind === "code" ? steps[place - 1] : [];
  // The class has read the parts to find. It still needs the data, above all that in a table.
  const statement = steps[0].filter((block) => !INSTRUCTION.test(block.textContent));
  const tables = statement.filter((block) => block.matches("table, .math"));
  // A remark is about a cell's output, and a line of a derivation follows from the last.
  let wanted = [statement, tables, latest];
  if (kind === "code") wanted = [latest];
  else if (source.matches(".derivation")) wanted = [latest, statement];
  let kept = [];
  for (const each of wanted) {
    const more = [...new Set([...kept, ...each])];
    if (depthOf([...more, ...step]) <= room) kept = more;
  }
  return steps.flat().filter((block) => kept.includes(block));
}

function deal(passage) {
  const slides = [];
  let left = -1;
  function start(kept) {
    slides.push({ passage, kept, steps: [], isContinued: slides.length > 0 });
    left = passage.room - depthOf(kept);
  }
  for (const step of passage.steps) {
    if (depthOf(step) > left) start(keptBefore(step, passage));
    slides.at(-1).steps.push([]);
    step.forEach((block, place) => {
      // A formula stays with the words that lead into it.
      const pair = step[place + 1]?.matches(".math") ? step.slice(place, place + 2) : [block];
      const needed = depthOf(pair) <= passage.room ? depthOf(pair) : block.depth;
      if (place && needed > left) start([]), slides.at(-1).steps.push([]);
      slides.at(-1).steps.at(-1).push(block);
      left -= block.depth;
      if (block.fit < 1) block.style.zoom = block.fit;
    });
  }
  return slides;
}

export async function slidesOf(passages, holder) {
  const bench = make("div", { className: "lu-bench bd-content" });
  holder.append(bench);
  // A figure gives up its own height instead.
  const isFigure = ({ kind }) => kind === "figure";
  let unsettled = passages.filter((each) => !isFigure(each));
  while (unsettled.length) {
    await measure(unsettled, bench);
    unsettled = unsettled.filter(adjust);
  }
  bench.remove();
  return passages.flatMap((passage) =>
    isFigure(passage) ? [{ passage, kept: [], steps: passage.steps }] : deal(passage)
  );
}
