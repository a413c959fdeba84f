// Exports, imports and clears a reader's progress, and lists it by chapter.
import { make } from "../make.js";
import { contents, idsOf } from "./cards.js";
import { isRecord } from "./records.js";

labutilsSite.whenParsed(".lu-backup", (panel) => {
  const { book, exportProgress, linkTo, tally } = labutilsSite;
  const progress = labutilsProgress;
  const MOST_MEGABYTES = 10;
  const part = (name) => panel.querySelector(`.lu-${name}`);
  const picker = panel.querySelector("input");
  const say = (text) => part("news").textContent = text;

  // The file's records, if every one of them is sound.
  async function recordsIn(file) {
    if (file.size > 1e6 * MOST_MEGABYTES) {
      throw new Error(`It is over ${MOST_MEGABYTES} MB, which no exported progress is.`);
    }
    const saved = await new Response(file).json().catch(() => {
      throw new Error("It is damaged, or is not a progress file. Use it just as it was exported.");
    });
    if (saved?.format !== progress.FORMAT) throw new Error("It is not a progress file.");
    if (saved.version > progress.VERSION) {
      throw new Error("It is from a later edition of the book.");
    }
    const isWhole = saved.version === progress.VERSION && saved.records?.constructor === Object;
    if (!isWhole) throw new Error("It is damaged.");
    const records = Object.entries(saved.records);
    const damaged = records.find(([, record]) => !isRecord(record));
    if (damaged) throw new Error(`It is damaged, at the entry “${damaged[0].slice(0, 60)}”.`);
    if (saved.book !== book && !await sharesAnything(saved.records)) {
      throw new Error(`It is from another book, “${saved.book}”.`);
    }
    return records;
  }

  // A title can change, so a book is known by its chapters, questions, exercises and problems.
  async function sharesAnything(records) {
    const named = Object.entries(records).flatMap((
      [id, { page }],
    ) => [id.replace(/^c-/, "x-"), page]);
    return (await contents()).some((each) =>
      [each.page, ...idsOf(each)].some((id) => named.includes(id))
    );
  }

  async function upload() {
    const [file] = picker.files;
    if (!file) return;
    try {
      const count = progress.merge(await recordsIn(file));
      if (count === null) throw new Error("This browser's storage is off or full.");
      say(
        count ? `Imported ${file.name}.` : `${file.name} holds nothing that is not here already.`,
      );
    } catch (error) {
      say(`${file.name} was not imported. ${error.message} Your progress is unchanged.`);
    }
    picker.value = "";
  }

  function clear() {
    if (!confirm("Delete all your answers and code for this book? Export first to keep a copy.")) {
      return;
    }
    progress.clear();
    say("Everything has been cleared.");
  }

  async function listChapters() {
    const chapters = await contents().catch(() => []);
    const rows = chapters.map((chapter) => ({ ...chapter, ...tally(chapter) }));
    part("tallies").replaceChildren(
      ...rows.filter(({ done }) => done).map(({ page, title, done, total }) =>
        make("li", {}, make("a", { href: linkTo(page) }, title), `: ${done} of ${total} right`)
      ),
    );
  }

  part("export").addEventListener("click", () => say(exportProgress()));
  part("import").addEventListener("click", () => picker.click());
  part("clear").addEventListener("click", clear);
  picker.addEventListener("change", upload);
  progress.onChange(listChapters);
  listChapters();
});
