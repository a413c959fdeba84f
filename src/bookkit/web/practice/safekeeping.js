// Asks the browser to keep the reader's work, and offers an export while it will not promise to.
import { button, make } from "../make.js";

const progress = labutilsProgress;
// Pieces of work since the last export or refusal, before the first offer and before later ones.
const FIRST = 3, LATER = 20;
let promised;

function exportProgress() {
  progress.update("backup", {});
  const { FORMAT: format, VERSION: version } = progress;
  const records = Object.fromEntries(progress.all());
  const text = JSON.stringify({ format, version, book: labutilsSite.book, records });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const name = `progress-${new Date().toISOString().slice(0, 10)}.json`;
  make("a", { href, download: name }).click();
  return `Exported as ${name}.`;
}

// Firefox asks the reader, who may never reply, so nothing waits long for the answer.
function askToPersist() {
  promised ??= navigator.storage?.persist?.().catch(() => false) ?? false;
  return Promise.race([promised, new Promise((giveUp) => setTimeout(giveUp, 1000))]);
}

function isOfferDue() {
  const since = progress.get("backup")?.at;
  const work = [...progress.all().values()]
    .filter(({ at, done, missed, code }) => (done || missed || code) && !(at <= since));
  return work.length >= (since ? LATER : FIRST);
}

async function protectWork(near) {
  if (await askToPersist() || document.querySelector(".lu-safekeeping") || !isOfferDue()) return;
  const words = make("p", { role: "status" }, "This browser may clear your answers and code. ");
  words.append("Safari does so after a week without a visit. Export a copy to be safe.");
  const exportNow = () => {
    words.textContent = `${exportProgress()} To restore it, import it on the practice page.`;
    choices.replaceChildren(button("Close", () => offer.remove()));
    choices.firstChild.focus();
  };
  const decline = () => (progress.update("backup", {}), offer.remove());
  const choices = make("div", { className: "lu-entry" });
  choices.append(button("Export a copy", exportNow), button("Not now", decline));
  const offer = make("div", { className: "lu-safekeeping" }, words, choices);
  near.after(offer);
}

addEventListener("lu-answer", ({ target, detail }) => {
  if (!/right|wrong/.test(detail.verdict) || target.closest(".lu-exam")) return;
  protectWork(target.closest(".lu-exercise, .lu-card") ?? target);
});
Object.assign(labutilsSite, { askToPersist, exportProgress, protectWork });
