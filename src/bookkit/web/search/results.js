// Shows results under a search box as the reader types.
import { make } from "../make.js";
import { excerpt } from "./excerpt.js";
import { addressOf } from "./places.js";
import { keepSearch } from "./returning.js";

const MOST = 20;

function result(entry, stems, site) {
  const where = entry.title === entry.chapter ? [] : [entry.chapter];
  if (entry.name && entry.section) {
    where.push(" ", make("span", { className: "lu-tag" }, "defined here"));
  }
  return make(
    "li",
    {},
    make("a", { href: new URL(addressOf(entry), site) }, entry.title),
    make("small", {}, ...where),
    make("p", {}, ...excerpt(entry, stems)),
  );
}

function summary({ found: { length }, alsoSought }) {
  if (!length) return "Nothing found. Try other words.";
  const count = length > MOST
    ? `The best ${MOST} of ${length} results`
    : `${length} ${length === 1 ? "result" : "results"}`;
  const also = alsoSought.map((name) => `“${name}”`).join(", ");
  return also ? `${count}, including those for ${also}.` : `${count}.`;
}

// `loadFinder` resolves to the function that finds, and is not called until it is needed.
export function showResults(form, loadFinder, site) {
  const status = make("p", { className: "lu-count" }), list = make("ol");
  status.setAttribute("role", "status");
  form.after(make("div", { className: "lu-results" }, status, list));
  const box = form.elements.q, isPage = !form.closest("dialog");
  if (isPage) box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  let find, timer;

  async function show() {
    if (!find) status.textContent = box.value && "Loading the search…";
    try {
      find ??= await loadFinder();
    } catch {
      status.textContent = "The search could not be loaded. Reload the page to try again.";
      return;
    }
    const outcome = find(box.value);
    status.textContent = box.value.trim() && summary(outcome);
    list.replaceChildren(
      ...outcome.found.slice(0, MOST).map((entry) => result(entry, outcome.stems, site)),
    );
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      show();
      if (isPage) history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
    }, 100);
  });
  box.addEventListener("focus", () => find || show());
  if (isPage || form.contains(document.activeElement)) show();
  keepSearch(box, list, show);
}
