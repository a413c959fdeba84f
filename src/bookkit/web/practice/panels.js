// What the practice page needs as well.
import "./backup.js";
import { connectChooser } from "./chooser.js";
import { offerExam } from "./exam.js";
import { offerSets } from "./sets.js";
import { listEarlier } from "./sittings.js";

labutilsSite.whenParsed(".lu-set", (set) => {
  const part = (name) => set.parentElement.querySelector(`.lu-${name}`);
  const chooser = connectChooser(part("chooser"));
  listEarlier(part("earlier"), {
    set: offerSets(set, chooser),
    exam: offerExam(part("exam"), chooser),
  });
});
