// Lists the parts of a chapter that slides are made from, in order.
import { sentencesOf } from "./copies.js";

const NEVER =
  "h1, h2, h3, h4, h5, h6, .lu-buttons, .lu-optional, #exercises, .exercise, .solution, " +
  ".lu-resume, .lu-hints, .experiment, .notes, .cell:has(.lu-exercise), details:not(.try-one)";
const BOXES = ".definition, .derivation, .worked-example, .key-result, .pitfall, " +
  ".machine-learning, .discuss";
const NEEDED = "strong[id^=term-], div.math";
export const FIGURES = "figure, :is(.lu-chart, img):not(figure *)";
const LONGEST_CODE = 16; // lines

// A cell's code, if it is in view and short.
export function shortCode(cell) {
  const code = cell.querySelector(":scope > .cell_input pre");
  return code?.textContent.trim().split("\n").length <= LONGEST_CODE ? code : null;
}

export const outputsOf = (
  cell,
) => [...cell.querySelectorAll(".cell_output > .output")];

function kindOf(element) {
  if (element.matches(FIGURES) || !element.textContent.trim()) return null;
  if (element.matches("p")) return "paragraph";
  if (element.matches("div.math, div:has(> div.math:only-child)")) return "formula";
  if (element.matches(".try-one")) return "twin";
  if (element.matches(".cell")) return shortCode(element) || outputsOf(element)[0] ? "code" : null;
  if (element.matches("ul, ol, dl")) {
    // The objectives are the list under the chapter's title.
    const isWanted = element.matches("h1 ~ *") || element.querySelector("strong, div.math") ||
      /:\s*$/.test(element.previousElementSibling?.textContent);
    return isWanted ? "list" : null;
  }
  if (element.matches(BOXES) || element.querySelector(NEEDED)) return "box";
  return element.matches("table, .pst-scrollable-table-container") ? "table" : null;
}

export function partsOf(section) {
  return [...section.children].filter((each) => !each.matches(NEVER)).flatMap((source) => {
    if (source.matches("section")) return partsOf(source);
    const kind = kindOf(source);
    const own = { source, kind, sentences: kind === "paragraph" ? sentencesOf(source) : undefined };
    const inside = source.matches(FIGURES)
      ? [source]
      : source.querySelectorAll(`${FIGURES}, .lu-question`);
    return [
      ...kind ? [own] : [],
      ...[...inside].map((source) => (
        { source, kind: source.matches(".lu-question") ? "question" : "figure" }
      )),
    ];
  });
}
