// A timed mock exam. Nothing is marked until it is handed in, and the clock runs through a reload.
import { button, make } from "../make.js";
import { cardFor, formsOf, goTo, idOf, nextItem } from "./cards.js";
import { dealProblems, dealQuestions } from "./dealing.js";
import { answerTo, beginSitting, followSittings, keepAnswer, sittings } from "./sittings.js";

const progress = labutilsProgress;
const MINUTES_FOR = { problem: 6, question: 2 };
const SHARE_FOR_PROBLEMS = 0.6;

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
function sit(form, ...slot) {
  function conceal(verdict) {
    if (verdict === "unread") return;
    for (const box of form.querySelectorAll("input")) box.ariaInvalid = null;
  }
  const judge = () =>
    conceal(labutilsQuestions.show(form, { ...answerTo(...slot), verdict: "given" }));
  judge();
  form.addEventListener("lu-answer", ({ detail: { choice, typed, verdict } }) => {
    conceal(verdict);
    keepAnswer(...slot, { choice, typed }, form);
  });
  form.addEventListener("change", judge);
}

// Returns whether the answer was right. If it was not, the right one is shown with its reason.
function review(form, ...slot) {
  const { choice, typed = [] } = answerTo(...slot);
  const isBlank = !choice && !typed.join("").trim();
  const verdict = labutilsQuestions.show(form, { choice, typed, verdict: isBlank ? "" : "given" });
  if (isBlank) {
    const note = make("p", { className: "lu-reply lu-wrong" }, make("strong", {}, "Not answered."));
    form.querySelector(".lu-reply").parentElement.before(note);
  }
  if (verdict !== "right") labutilsQuestions.showKey(form);
  for (const field of form.querySelectorAll("input")) field.disabled = true;
  return verdict === "right";
}

// One that is still being sat comes before one that is being looked over.
const onShow = () =>
  sittings("exam").filter(({ closed }) => !closed).sort((a, b) => !b.done - !a.done)[0];

// Returns a function that shows an earlier exam.
export function offerExam(holder, { form, say, guarded, withChapters }) {
  const clock = make("strong", { role: "timer" });
  let exam, cards = [], drawing = 0, timer;

  async function start(chapters) {
    const { ids, minutes } = paperFor(chapters, Number(form.elements.minutes.value));
    const items = await Promise.all(ids.map(nextItem));
    await Promise.all(items.map(cardFor)); // so that a slow connection costs no time
    beginSitting("exam", { items, due: Date.now() + minutes * 60_000 }, form);
    await draw();
    goToTop();
  }

  // The bar is sticky, so going to it alone would leave the reader partway down.
  function goToTop() {
    goTo(holder.firstElementChild);
    holder.scrollIntoView();
  }

  function tick() {
    const seconds = Math.ceil((exam.due - Date.now()) / 1000);
    if (!(seconds > 0)) return handIn();
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
    timer = setTimeout(tick, 500);
  }

  function handIn() {
    progress.update(exam.id, { done: true }, form);
    for (const [item, isRight] of showMarks()) {
      progress.update(idOf(item), isRight ? { done: true, missed: 0 } : { missed: Date.now() });
    }
    goToTop();
    labutilsSite.protectWork(holder.firstElementChild);
  }

  function askToHandIn() {
    const isBlank = (each) =>
      ![...each.querySelectorAll(":checked, [type=text]")].some((f) => f.value.trim());
    const blanks = formsOf(holder).filter(isBlank).length;
    if (!blanks || confirm(`You have left ${blanks} blank. Hand in anyway?`)) handIn();
  }

  // Returns whether each item is wholly right. The first score stands, whatever later editions drop.
  function showMarks() {
    clearTimeout(timer);
    const marked = cards.map((card) => {
      const { item } = card.dataset;
      return [item, formsOf(card).map((each, part) => review(each, exam.id, item, part))];
    });
    const parts = marked.flatMap(([, each]) => each);
    const { score = parts.filter(Boolean).length, total = parts.length } = exam;
    if (exam.total === undefined) progress.update(exam.id, { score, total });
    const gone = exam.items.length - cards.length;
    const words = make("span", {}, make("strong", {}, `You scored ${score} of ${total}.`));
    if (!exam.done && score < total) words.append(" What you missed is on your list to retry.");
    if (gone) words.append(` The book has changed since, and no longer has ${gone} of the items.`);
    layOut("marked", words, button("Close", guarded(close)));
    return marked.map(([item, each]) => [item, each.every(Boolean)]);
  }

  function layOut(state, ...controls) {
    holder.dataset.state = state;
    const bar = make("div", { className: "lu-entry lu-exam-bar", tabIndex: -1 }, ...controls);
    holder.replaceChildren(bar, ...cards);
  }

  async function close() {
    progress.update(exam.id, { closed: true }, form);
    await draw();
    say("The exam is kept, and you can open it again below.");
    const earlier = form.querySelector(".lu-earlier");
    earlier.open = true;
    earlier.querySelector("summary").focus();
  }

  async function draw() {
    const turn = ++drawing, shown = onShow();
    const drawn = await Promise.all(shown?.items.map(cardFor) ?? []);
    if (turn !== drawing) return;
    clearTimeout(timer);
    [exam, cards] = [shown, drawn.filter(Boolean)];
    if (!exam) {
      delete holder.dataset.state;
      return holder.replaceChildren();
    }
    if (exam.done) return showMarks();
    for (const card of cards) {
      formsOf(card).forEach((each, part) => sit(each, exam.id, card.dataset.item, part));
    }
    layOut("sitting", clock, button("Hand in", askToHandIn));
    tick();
  }

  form.querySelector(".lu-sit").addEventListener("click", withChapters(start));
  followSittings("exam", holder, guarded(draw));
  return (id) => {
    progress.update(id, { closed: false });
    say("");
    guarded(() => draw().then(goToTop))();
  };
}
