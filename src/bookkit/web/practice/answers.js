// Keeps a chapter's answers and opened hints, and puts them back.
import { bringReplyIntoView } from "./taps.js";

const { whenParsed } = labutilsSite;
const progress = labutilsProgress;

// What a verdict changes. A question stays on the list to retry until it is answered afresh on
// the practice page.
export function outcome(verdict) {
  if (verdict === "wrong" || verdict === "shown") return { missed: Date.now() };
  return verdict === "right" ? { done: true } : {};
}

whenParsed("article :is(.lu-question, .lu-exercise .lu-boxes)", (form) => {
  if (form.closest(".lu-card")) return;
  const exercise = form.closest(".lu-exercise");
  const id = exercise?.dataset.id ?? form.id;
  let isSolved = false;
  progress.follow(id, (record) => isSolved = labutilsQuestions.show(form, record) === "right");
  form.addEventListener("lu-answer", ({ detail }) => {
    // A reader who is right may try other answers, to read their replies.
    if (isSolved && detail.verdict !== "right") return;
    isSolved = detail.verdict === "right";
    progress.update(id, { ...detail, ...outcome(detail.verdict) }, exercise ?? form);
  });
});

whenParsed("article .lu-hints", (hints) => {
  const exercise = labutilsQuestions.lastBefore(hints, "article .exercise[id]");
  if (!exercise) return;
  const id = `h-${exercise.id}`;
  const folds = [...hints.querySelectorAll("details")];
  progress.follow(id, ({ opened = 0 }) => folds.forEach((fold, n) => fold.open = n < opened));
  hints.addEventListener("toggle", () => {
    const opened = [...folds, {}].findIndex((fold) => !fold.open);
    if (opened !== (progress.get(id)?.opened ?? 0)) progress.update(id, { opened });
  }, true);
});

addEventListener("lu-answer", ({ target }) => bringReplyIntoView(target));
addEventListener("DOMContentLoaded", () => labutilsNameMaths(document));
