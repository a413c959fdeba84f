// A timed mock exam. Nothing is marked until it is handed in, and the clock runs through a reload.
import { button, make } from "../make.js";
import { cardFor, forgetAnswers, formsOf, goTo, idOf, nextItem } from "./cards.js";
import { dealProblems, dealQuestions } from "./dealing.js";

const progress = labutilsProgress;
const MINUTES_FOR = { problem: 6, question: 2 };
const SHARE_FOR_PROBLEMS = 0.6;
const slotOf = (item, part) => `e-${item}-${part}`;

// With few chapters there may be too little to fill the time, and the exam is then shorter.
function paperFor(chapters, minutes) {
  const problems = dealProblems(
    chapters,
    Math.round(minutes * SHARE_FOR_PROBLEMS / MINUTES_FOR.problem),
  );
  const used = problems.length * MINUTES_FOR.problem;
  const questions = dealQuestions(chapters, (minutes - used) / MINUTES_FOR.question);
  return {
    ids: [...questions, ...problems],
    minutes: used + questions.length * MINUTES_FOR.question,
  };
}

// The styles hide every reply but the one that says that a number cannot be read.
function sit(form, slot) {
  function conceal(verdict) {
    if (verdict === "unread") return;
    for (const box of form.querySelectorAll("input")) box.ariaInvalid = null;
  }
  const judge = () =>
    conceal(labutilsQuestions.show(form, { ...progress.get(slot), verdict: "given" }));
  judge();
  form.addEventListener("lu-answer", ({ detail: { choice, typed, verdict } }) => {
    conceal(verdict);
    progress.update(slot, { choice, typed }, form);
  });
  form.addEventListener("change", judge);
}

// Returns the verdict on the answer that was given, and leaves the right one on show.
function review(form, slot) {
  const { choice, typed = [] } = progress.get(slot) ?? {};
  const isBlank = !typed.join("").trim();
  const given = isBlank ? { typed: [""], verdict: "shown" } : { typed, verdict: "given" };
  const verdict = labutilsQuestions.show(form, { choice, ...given });
  form.querySelectorAll(".lu-option")[labutilsQuestions.rightPlace(form)]?.classList.add("lu-key");
  for (const field of form.querySelectorAll("input")) field.disabled = true;
  return verdict;
}

export function offerExam(holder, { form, guarded, withChapters }) {
  const current = () => progress.get("exam") ?? {};
  const clock = make("strong", { role: "timer" });
  let cards = [], drawing = 0, timer;

  async function start(chapters) {
    const { ids, minutes } = paperFor(chapters, Number(form.elements.minutes.value));
    const items = await Promise.all(ids.map(nextItem));
    await Promise.all(items.map(cardFor)); // so that a slow connection costs no time
    forgetAnswers("e-");
    progress.update("exam", { items, due: Date.now() + minutes * 60_000, done: false }, form);
    await draw();
    goToTop();
  }

  // The bar is sticky, so going to it alone would leave the reader partway down.
  function goToTop() {
    goTo(holder.firstElementChild);
    holder.scrollIntoView();
  }

  function tick() {
    const seconds = Math.ceil((current().due - Date.now()) / 1000);
    if (seconds <= 0) return handIn();
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
    timer = setTimeout(tick, 500);
  }

  function handIn() {
    progress.update("exam", { done: true }, form);
    for (const [item, isRight] of showMarks()) {
      if (isRight) progress.update(idOf(item), { done: true, missed: 0 });
      else progress.update(idOf(item), { missed: Date.now() });
    }
    goToTop();
  }

  function askToHandIn() {
    const isBlank = (each) =>
      ![...each.querySelectorAll(":checked, [type=text]")].some((f) => f.value.trim());
    const blanks = formsOf(holder).filter(isBlank).length;
    if (!blanks || confirm(`You have left ${blanks} blank. Hand in anyway?`)) handIn();
  }

  // Returns whether each item is wholly right.
  function showMarks() {
    clearTimeout(timer);
    const marked = cards.map(([item, card]) => [
      item,
      formsOf(card).map((each, part) => review(each, slotOf(item, part)) === "right"),
    ]);
    const parts = marked.flatMap(([, each]) => each);
    const score = `You scored ${parts.filter(Boolean).length} of ${parts.length}.`;
    const rest = parts.every(Boolean) ? "" : " What you missed is on your list to retry.";
    layOut("marked", make("span", {}, make("strong", {}, score), rest), button("Close", close));
    return marked.map(([item, each]) => [item, each.every(Boolean)]);
  }

  function layOut(state, ...controls) {
    holder.dataset.state = state;
    const bar = make("div", { className: "lu-entry lu-exam-bar", tabIndex: -1 }, ...controls);
    holder.replaceChildren(bar, ...cards.map(([, card]) => card));
  }

  function close() {
    forgetAnswers("e-");
    progress.update("exam", { items: [] }, form);
    draw().then(() => form.scrollIntoView());
  }

  async function draw() {
    const turn = ++drawing;
    const { items = [], done, due } = current();
    const drawn = await Promise.all(items.map(async (item) => [item, await cardFor(item)]));
    if (turn !== drawing) return;
    clearTimeout(timer);
    cards = due ? drawn.filter(([, card]) => card) : [];
    if (!cards.length) {
      delete holder.dataset.state;
      return holder.replaceChildren();
    }
    if (done) return showMarks();
    for (const [item, card] of cards) {
      formsOf(card).forEach((f, part) => sit(f, slotOf(item, part)));
    }
    layOut("sitting", clock, button("Hand in", askToHandIn));
    tick();
  }

  form.querySelector(".lu-sit").addEventListener("click", withChapters(start));
  progress.onChange((id, isNews) => isNews && /^(e-|exam$)/.test(id ?? "exam") && guarded(draw)());
  holder.ariaBusy = current().items?.length > 0;
  guarded(draw)().then(() => holder.ariaBusy = null);
}
