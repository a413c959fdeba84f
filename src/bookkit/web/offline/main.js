// Has the service worker keep this page, and works the button that keeps the whole book.
import { messageSW } from "workbox-window/messageSW.js";

const { askToPersist, root } = labutilsSite;
const FILES_AT_A_TIME = 12;
const [button, news] = ["button", "p"].map((tag) => document.querySelector(`.lu-offline ${tag}`));
const workers = location.protocol !== "file:" && navigator.serviceWorker;
let registered, state, isSaving = false;

// Resolves to what is now kept, or else to {failure}.
async function ask(message) {
  try {
    await (registered ??= workers.register(new URL("service-worker.js", root)));
    return await messageSW((await workers.ready).active, message);
  } catch {
    registered = null;
    return { failure: "NoWorker" };
  }
}

const isSaved = () => state?.isWholeWanted && !state.missing.length;
const say = (text) => news && (news.textContent = text);

function show(reply) {
  if (reply.failure) return reply;
  state = reply;
  const { kept, missing } = state.bytes;
  let label = `Save for offline use (${Math.ceil((kept + missing) / 1e6)} MB)`;
  if (isSaving) label = `Saving the book: ${Math.floor(100 * kept / (kept + missing))}%`;
  if (button) button.textContent = isSaved() ? "Saved for offline use ✓" : label;
  return reply;
}

function explain({ failure, isOutdated }) {
  if (isOutdated) return "It will be saved once the new edition has arrived.";
  if (failure === "NoWorker") {
    return "This browser cannot save the book. A private window often cannot.";
  }
  if (failure === "QuotaExceededError") return "This device has no room for the whole book.";
  return "The download stopped. It will go on when you next open a page with a connection.";
}

// In small steps, because a browser ends a service worker that is busy for long.
async function saveBook() {
  if (isSaving) return;
  isSaving = true;
  say("");
  let reply = show(await ask({ wholeBook: true })), before = Infinity;
  while (reply.missing?.length && reply.missing.length < before) {
    before = reply.missing.length;
    reply = show(await ask({ addresses: reply.missing.slice(0, FILES_AT_A_TIME) }));
  }
  isSaving = false;
  if (state) show(state);
  if (isSaved()) say("Every page now opens with no connection, and Python runs.");
  else say(explain(reply));
}

async function onPress() {
  if (location.protocol === "file:") return say("This copy is on your device already.");
  if (!workers) {
    return say("The book can be saved only at an https address, in an ordinary window.");
  }
  if (!isSaved()) return askToPersist(), saveBook();
  if (!confirm("Remove the saved book from this device? Your answers and code stay.")) return;
  show(await ask({ wholeBook: false }));
  say("The saved book has been removed.");
}

// An installed book opens at its front page. That waits, to keep a first visit light.
async function keepPage(...more) {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  show(await ask({ addresses: [location.href, ...loaded, ...more] }));
  if (state?.isWholeWanted && !isSaved()) saveBook();
}

button?.addEventListener("click", onPress);
if (workers) {
  const front = workers.controller ? [root.href] : [];
  labutilsSite.keepOffline = (...paths) => ask({ addresses: paths });
  // After a moment, in which the first chart is drawn.
  addEventListener("load", () => setTimeout(() => keepPage(...front), 1000));
  if (workers.controller) workers.addEventListener("controllerchange", () => keepPage());
  addEventListener("appinstalled", () => (askToPersist(), keepPage(root.href)));
}
