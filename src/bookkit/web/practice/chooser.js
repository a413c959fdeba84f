// The list of chapters to practise, which is kept, and the line of news under it.
import { contents, idsOf } from "./cards.js";

const progress = labutilsProgress;

function corePathOf({ questions, problems, optional }) {
  const isCore = (id) => !optional.includes(id);
  return {
    questions: questions.filter(isCore),
    problems: Object.fromEntries(Object.entries(problems).filter(([id]) => isCore(id))),
  };
}

export function connectChooser(form) {
  const picks = [...form.querySelectorAll(".lu-picks [type=checkbox]")];
  const aside = form.elements.optional;
  const news = form.querySelector(".lu-news");
  const chosenPages = () => picks.filter((pick) => pick.checked).map((pick) => pick.value);
  const keepPicks = () =>
    progress.update("chapters", { items: chosenPages(), optional: aside.checked }, form);
  const say = (text) => news.textContent = text;

  function decline(text) {
    say(text);
    news.scrollIntoView({ block: "nearest" });
  }

  function guarded(act) {
    return async (event) => {
      event?.preventDefault();
      try {
        await act(event);
      } catch {
        decline(
          "That could not be loaded. Check your connection, and try again. " +
            "To practise offline, first save the book from the menu.",
        );
      }
    };
  }

  // Calls `act` with the chosen chapters, if there are any.
  const withChapters = (act) =>
    guarded(async () => {
      const chapters = (await contents()).filter(({ page }) => chosenPages().includes(page));
      if (!chapters.length) return decline("Choose at least one chapter first.");
      say("");
      await act(aside.checked ? chapters : chapters.map(corePathOf));
    });

  function tick(pages) {
    for (const pick of picks) pick.checked = pages.includes(pick.value);
  }

  async function pick({ target }) {
    const isWanted = {
      all: () => true,
      none: () => false,
      begun: (chapter) => idsOf(chapter).some((id) => progress.get(id)),
    }[target.dataset.pick];
    tick((await contents()).filter(isWanted).map(({ page }) => page));
    keepPicks();
  }

  tick([labutilsSite.places()[0]?.page]);
  progress.follow("chapters", ({ items = [], optional = false }) => {
    tick(items);
    aside.checked = optional;
  });
  form.addEventListener("change", keepPicks);
  for (const button of form.querySelectorAll("[data-pick]")) {
    button.addEventListener("click", guarded(pick));
  }
  return { form, say, decline, guarded, withChapters };
}
