// What a reader has done, kept in their browser. docs/practice.md gives the format.
// Each record has a key of its own, so that two tabs never overwrite each other's work.
import { make } from "../make.js";
import { isOutdated, isRecord, joined, upgraded } from "./records.js";

globalThis.labutilsProgress = (() => {
  const FORMAT = "labutils-progress", VERSION = 1;
  // Forks share an origin, so the site's path is in the key.
  const PREFIX = `labutils/${VERSION} ${labutilsSite.root.pathname} `;
  const unsaved = new Map();
  const listeners = [];
  let storage;
  try {
    storage = localStorage;
    storage.setItem(PREFIX, "");
    storage.removeItem(PREFIX);
  } catch {
    // The theme's script would throw on storing the colour mode, before it has set up the menu.
    const value = { getItem: (key) => storage?.getItem(key) ?? null, setItem() {} };
    Object.defineProperty(globalThis, "localStorage", { value });
  }

  function get(id) {
    if (unsaved.has(id)) return unsaved.get(id);
    try {
      const record = JSON.parse(storage.getItem(PREFIX + id));
      return isRecord(record) ? record : undefined;
    } catch {
      return undefined; // storage is off, or this record is damaged
    }
  }

  function storedIds() {
    try {
      const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
      return keys.map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }

  function all(prefix = "") {
    const ids = [...storedIds(), ...unsaved.keys()].filter((id) => id.startsWith(prefix));
    const entries = ids.map((id) => [id, get(id)]);
    return new Map(entries.filter(([, record]) => record));
  }

  // Returns whether it was saved. If not, it lasts as long as the page does.
  function put(id, record) {
    try {
      storage.setItem(PREFIX + id, JSON.stringify(record));
      unsaved.delete(id);
    } catch {
      unsaved.set(id, record);
    }
    return !unsaved.has(id);
  }

  // Changes some fields of a record. If that cannot be saved, says so after the element `near`.
  function update(id, fields, near) {
    const isSaved = put(id, JSON.parse(JSON.stringify({ ...get(id), ...fields, at: Date.now() })));
    const warning = near?.parentElement.querySelector(":scope > .lu-unsaved");
    if (isSaved) warning?.remove();
    else if (near && !warning) {
      const text = "This browser cannot save your work: its storage is off or full. " +
        "You can go on, but what you do now will be lost when you leave the page.";
      near.after(make("p", { className: "lu-unsaved", role: "alert" }, text));
    }
    announce(id, false);
  }

  function remove(id) {
    unsaved.delete(id);
    if (storedIds().includes(id)) storage.removeItem(PREFIX + id);
  }

  // All are saved, or none is. Returns how many changed, or null.
  function merge(records) {
    const changed = upgraded(records).map(([id, record]) => [id, joined(get(id), record)])
      .filter(([id, record]) => JSON.stringify(record) !== JSON.stringify(get(id)));
    const before = changed.map(([id]) => [id, get(id)]);
    const isSaved = changed.every(([id, record]) => put(id, record));
    if (!isSaved) {
      for (const [id] of before) remove(id);
      for (const [id, record] of before) if (record) put(id, record);
    }
    announce(null, true);
    return isSaved ? changed.length : null;
  }

  function clear() {
    [...storedIds(), ...unsaved.keys()].forEach(remove);
    announce(null, true);
  }

  // A null id means that anything may have changed. `isNews` unless the reader just did it here.
  function announce(id, isNews) {
    for (const listener of listeners) listener(id, isNews);
  }

  addEventListener("storage", ({ key }) => {
    if (key === PREFIX) return;
    if (key === null || key.startsWith(PREFIX)) announce(key && key.slice(PREFIX.length), true);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && announce(null, true));

  // Calls `show` with a record now, and again whenever it is changed from elsewhere.
  function follow(id, show) {
    if (get(id)) show(get(id));
    listeners.push((changed, isNews) => isNews && (changed ?? id) === id && show(get(id) ?? {}));
  }

  const outdated = storedIds().filter(isOutdated).filter(get);
  if (outdated.length && merge(outdated.map((id) => [id, get(id)])) !== null) {
    outdated.forEach(remove);
  }

  const onChange = (listener) => listeners.push(listener);
  return { FORMAT, VERSION, get, all, update, remove, merge, clear, follow, onChange };
})();
