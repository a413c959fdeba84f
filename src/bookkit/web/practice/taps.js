// A button may change itself or bring another under the finger, so a double tap counts as one.
const GUARDED =
  ":is(.lu-exercise, .lu-desk, .lu-offline) button:not(.lu-indent, .lu-outdent, .lu-sign)";
const MILLISECONDS = 500, PIXELS = 30;
let last;

function repeats({ timeStamp, detail, target, clientX, clientY }) {
  if (!last?.isGuarded || timeStamp - last.timeStamp > MILLISECONDS) return false;
  if (!detail) return target === last.target; // by keyboard
  return Math.hypot(clientX - last.clientX, clientY - last.clientY) < PIXELS;
}

addEventListener("click", (event) => {
  if (!event.isTrusted) return;
  if (repeats(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    const { timeStamp, target, clientX, clientY } = event;
    last = { timeStamp, target, clientX, clientY, isGuarded: target.closest(GUARDED) };
  }
}, true);
// After an edit, the same button is pressed on purpose.
addEventListener("input", ({ target }) => target.type === "radio" || (last = null), true);

// A reply below the screen's edge would look like no reply. Scrolling moves what is under the finger.
export function bringReplyIntoView(holder) {
  const before = scrollY;
  holder.querySelector("article .lu-reply:not([hidden])")?.scrollIntoView({ block: "nearest" });
  if (last && scrollY !== before) last.isGuarded = true;
}
