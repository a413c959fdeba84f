// Lists an exercise's other versions: the one that was marked right, and those that were replaced.
import { button, make } from "../make.js";
import { solvedIn } from "./records.js";

// Returns a function to call with the code's record. `restore` is given the version that is chosen.
export function listVersions(after, restore) {
  const summary = make("summary"), list = make("div");
  const fold = make("details", { className: "lu-versions", hidden: true }, summary, list);
  after.after(fold);

  function row(words, code) {
    const choice = make("div", { className: "lu-entry" }, make("span", {}, words));
    choice.append(button("Put it back", () => restore(code)));
    return make("div", {}, make("pre", { tabIndex: 0 }, code), choice);
  }

  return function show(record, { open = fold.open } = {}) {
    const solved = solvedIn(record) === record.code ? undefined : solvedIn(record);
    const rows = (record.earlier ?? []).toReversed().map((code) => row("Set aside.", code));
    if (solved) rows.unshift(row("Marked right.", solved));
    summary.textContent = solved ? "Your right answer is kept" : "Your earlier code";
    list.replaceChildren(...rows);
    Object.assign(fold, { hidden: !rows.length, open });
  };
}
