// A sitting is one set or one exam. Its record holds its items and its answers, and is kept.
import { button, make } from "../make.js";

const progress = labutilsProgress;
const kindOf = (id) => id.split("-")[0];
const timeOf = (id) => Number(id.split("-")[1]);
const answersOf = ({ answers = {} }) => Object.keys(answers);

// Each with its id. The one that was last used comes first.
export const sittings = (kind) =>
  [...progress.all(`${kind}-`)].filter(([, { items }]) => items)
    .map(([id, record]) => ({ ...record, id })).sort((a, b) => b.at - a.at);

export function beginSitting(kind, fields, near) {
  for (const each of sittings(kind)) {
    if (kind === "set" && !answersOf(each).length) progress.remove(each.id);
  }
  progress.update(`${kind}-${Date.now()}`, { ...fields, answers: {} }, near);
}

// An answer is kept under its item's name, so it can never be shown against another.
export const answerTo = (id, item, part) => progress.get(id)?.answers?.[`${item}-${part}`] ?? {};

export function keepAnswer(id, item, part, fields, near) {
  const answer = { ...answerTo(id, item, part), ...fields, at: Date.now() };
  progress.update(
    id,
    { answers: { ...progress.get(id)?.answers, [`${item}-${part}`]: answer } },
    near,
  );
}

// Calls `draw` now, and whenever another tab or an import changes a sitting of this kind.
export function followSittings(kind, holder, draw) {
  progress.onChange((id, isNews) => isNews && kindOf(id ?? kind) === kind && draw());
  // One that is on its way will push down what follows it, so that waits unseen.
  holder.ariaBusy = sittings(kind).some(({ closed }) => !closed);
  draw().then(() => holder.ariaBusy = null);
}

function describe(sitting) {
  const { id, score, total, done } = sitting;
  const when = new Date(timeOf(id)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  if (kindOf(id) === "set") return `Set, ${when}: ${answersOf(sitting).length} answered`;
  return `Exam, ${when}${done && total ? `: ${score} of ${total}` : ""}`;
}

// Lists every sitting that is not on show. `openers` has a function for each kind, to show one.
export function listEarlier(fold, openers) {
  function show() {
    const exams = sittings("exam").filter(({ closed }) => closed);
    const sets = sittings("set").slice(1).filter((set) => answersOf(set).length);
    const rows = [exams, sets].flatMap((each) => each.sort((a, b) => timeOf(b.id) - timeOf(a.id)))
      .map((each) =>
        make("li", {}, button(describe(each), () => openers[kindOf(each.id)](each.id)))
      );
    fold.hidden = !rows.length;
    fold.querySelector("ul").replaceChildren(...rows);
  }
  show();
  progress.onChange((id) => /^(set|exam)-/.test(id ?? "set-") && show());
}
