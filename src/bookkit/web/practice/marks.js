// Marks in the contents, which show how much of each chapter has been got right.
import { make } from "../make.js";

const { load, menuLinks, pageAt } = labutilsSite;
const progress = labutilsProgress;

function tally({ questions, exercises }) {
  const ids = [...questions, ...Object.keys(exercises)];
  return { done: ids.filter((id) => progress.get(id)?.done).length, total: ids.length };
}
labutilsSite.tally = tally;

async function markContents() {
  const isBegun = [...progress.all().values()].some((record) => record.done);
  const chapters = isBegun ? await load("practice/contents.js").catch(() => []) : [];
  for (const link of menuLinks()) {
    const chapter = chapters.find(({ page }) => page === pageAt(link.href));
    const { done, total } = chapter ? tally(chapter) : {};
    link.querySelector(".lu-mark")?.remove();
    if (!done) continue;
    const words = `${done} of ${total} right`;
    const mark = make("span", {
      className: "lu-mark",
      role: "img",
      ariaLabel: words,
      title: words,
    });
    mark.style.setProperty("--done", `${100 * done / total}%`);
    link.append(mark);
  }
}

addEventListener("DOMContentLoaded", markContents);
progress.onChange((id) => (id === null || /^[qx]-/.test(id)) && markContents());
