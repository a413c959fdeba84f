// A button may change itself or bring another under the finger, so a double tap counts as one.
const GUARDED =
  ":is(.lu-exercise, .lu-desk, .lu-offline) button:not(.lu-indent, .lu-outdent, .lu-sign)";
const MILLISECONDS = 500, PIXELS = 30;
let last;

function repeats({ timeStamp, detail, target, clientX, clientY }) {
  if (!last || timeStamp - last.timeStamp > MILLISECONDS) return false;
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
    last = target.closest(GUARDED) && { timeStamp, target, clientX, clientY };
  }
}, true);
// After an edit, the same button is pressed on purpose.
addEventListener("input", () => last = null, true);
