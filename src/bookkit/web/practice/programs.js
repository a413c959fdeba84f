// An exercise's code: keeps it, runs it and shows the reply. The editor and Python come on demand.
import { make } from "../make.js";
import { outcome } from "./answers.js";
import { setAside, solvedIn } from "./records.js";
import { bringReplyIntoView } from "./taps.js";
import { listVersions } from "./versions.js";

let hasLoadedEarly = false;

// So that it is ready by the time that the code is. It is large, so not where data is dear.
function loadPythonEarly() {
  const savesData = navigator.connection?.saveData ||
    matchMedia("(prefers-reduced-data: reduce)").matches;
  if (hasLoadedEarly || savesData || location.protocol === "file:") return;
  hasLoadedEarly = true;
  labutilsSite.load("python/runner.js").then(({ prepare }) => prepare(), () => {});
}

labutilsSite.whenParsed(".lu-program", (program) => {
  const { load, root } = labutilsSite;
  const OPENINGS = {
    blank: "Not attempted yet.",
    right: "Right.",
    nearly: "Nearly.",
    wrong: "Not quite.",
    error: "Your code stopped.",
    stopped: "Stopped.",
  };
  const part = (name) => program.querySelector(`.lu-${name}`);
  const exercise = program.closest(".lu-exercise");
  const codeId = exercise.dataset.id.replace("x-", "c-");
  const textarea = program.querySelector("textarea");
  const starter = textarea.defaultValue;
  const showVersions = listVersions(program.lastElementChild, (code) => {
    replaceCode(code);
    part("run").focus();
  });
  let editor = textarea, runner = null, isBusy = false;

  function showCode(code) {
    if (editor.value !== code) editor.value = code;
    part("editor").dataset.code = code; // which gives the textarea its height, and is printed
  }

  function showReply({ verdict, message = "", example = "" }) {
    const replies = [...program.querySelectorAll(".lu-reply")];
    const hint = verdict === "wrong" && replies.find((each) => each.dataset.hint === message);
    const pieces = message.split("`").map((text, n) => n % 2 ? make("code", {}, text) : text);
    const opening = Object.hasOwn(OPENINGS, verdict) && OPENINGS[verdict];
    part("said").replaceChildren(make("strong", {}, opening || ""), " ", ...pieces);
    part("said").dataset.verdict = verdict;
    Object.assign(part("example"), { hidden: !example, textContent: example });
    for (const each of replies) each.hidden = !opening || each !== (hint || part("said"));
  }

  const record = () => labutilsProgress.get(codeId) ?? {};
  const ownCode = (code) => code === starter ? undefined : code;

  function keep(fields, options) {
    showCode(editor.value);
    labutilsProgress.update(codeId, { verdict: "", message: "", example: "", ...fields }, exercise);
    showVersions(record(), options);
  }

  function onEdit() {
    // The reply stays in view while the reader mends their code, unless it says that all is well.
    if (part("said").dataset.verdict === "right") showReply({});
    keep({ code: ownCode(editor.value), solved: solvedIn(record()) });
    loadPythonEarly();
  }

  // What was in the editor is set aside, where it can be put back.
  function replaceCode(code) {
    const solved = solvedIn(record());
    const reply = code === solved ? { verdict: "right" } : {};
    showCode(code);
    showReply(reply);
    part("printed").hidden = true;
    keep({ ...setAside([record()], ownCode(code), solved), ...reply }, { open: code === starter });
  }

  // If it cannot be loaded, the textarea goes on working.
  async function loadEditor() {
    const library = await load("python/editor.js").catch(() => null);
    if (library && editor === textarea) editor = library.replace(textarea, { onEdit, onRun: run });
  }

  function askForServer() {
    const folder = decodeURIComponent(root.pathname).replace(/^\/(?=\w:)/, "").replace(/\/$/, "");
    const python = /^\w:/.test(folder) ? "py" : "python3";
    const address = `http://127.0.0.1:8000/${location.pathname.slice(root.pathname.length)}`;
    part("news").replaceChildren(
      make("p", {}, "Python needs a server, and this page is open as a file. In a terminal, run:"),
      make("pre", {}, `${python} -m http.server -b 127.0.0.1 -d "${folder}"`),
      make(
        "p",
        {},
        "Then open ",
        make("a", { href: address }, "this page there"),
        ". ",
        "To take your answers with you, export them on the practice page.",
      ),
    );
  }

  function showProgress({ loaded, total, isRunning }) {
    const isLoading = loaded < total;
    const step = isRunning ? "Running…" : "Starting Python…";
    const text = isLoading ? `Loading Python: ${10 * Math.floor(10 * loaded / total)}%` : step;
    // The same words again would be read aloud again.
    if (part("news").textContent !== text) part("news").replaceChildren(text, make("progress"));
    if (isLoading) Object.assign(part("news").lastChild, { max: total, value: loaded });
  }

  function showPrinted(text) {
    part("printed").hidden = false;
    part("printed").append(text);
  }

  async function run() {
    if (location.protocol === "file:") return askForServer();
    if (isBusy) return runner?.stop();
    const code = editor.value;
    isBusy = true;
    part("run").textContent = "Stop";
    Object.assign(part("printed"), { hidden: true, textContent: "" });
    showReply({});
    showProgress({});
    runner = await load("python/runner.js").catch(() => null);
    const job = new URL(`_static/exercises/${program.dataset.job}`, root);
    const reply =
      await runner?.run(job, code, { onProgress: showProgress, onPrint: showPrinted }) ??
        { verdict: "stopped", message: "Python could not be loaded. Check your connection." };
    isBusy = false;
    part("run").textContent = "Run";
    part("news").replaceChildren();
    showReply(reply);
    // Unless the reader has gone on reading while Python loaded.
    const { top, bottom } = part("editor").getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) bringReplyIntoView(program);
    // Running code that has been edited since, or being stopped, takes no verdict away.
    const isRight = reply.verdict === "right";
    if (editor.value === code && reply.verdict !== "stopped") {
      keep({ code: ownCode(code), solved: isRight ? code : solvedIn(record()), ...reply });
    } else if (isRight) keep({ solved: code });
    labutilsProgress.update(exercise.dataset.id, outcome(reply.verdict), exercise);
    labutilsSite.protectWork(exercise);
  }

  labutilsProgress.follow(codeId, (saved) => {
    showCode(saved.code ?? starter);
    showReply(saved);
    showVersions(saved);
    if (saved.code) program.closest("details")?.setAttribute("open", "");
  });
  // The site's own shortcuts would take the key for division, and turn the page on an arrow.
  part("editor").addEventListener("keydown", (event) => event.stopPropagation());
  textarea.addEventListener("input", onEdit);
  textarea.addEventListener("focus", loadEditor);
  part("run").addEventListener("click", run);
  part("reset").addEventListener("click", () => replaceCode(starter));
  for (const name of ["indent", "outdent"]) {
    // Or the tap would take the focus, and a phone would put its keyboard away.
    part(name).addEventListener("mousedown", (event) => event.preventDefault());
    part(name).addEventListener("click", async () => {
      await loadEditor();
      editor.indent?.(name === "indent");
    });
  }
});
