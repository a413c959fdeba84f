// Joins the entries that writing/search.py lists into places that a result can lead to.
import { namesIn } from "./names.js";

export const addressOf = ({ page, anchor }) => `${page}#${anchor}`;
const placeOf = ({ page, section, anchor }) => `${page}#${section ?? anchor}`;
// Bold words that end in a stop are the heading of a paragraph, and define nothing.
const isTerm = ({ name, taught }) => Boolean(taught) || /[^.:?]$/.test(name ?? "");
const NUMBER = /^([\d.]+)\. /;
const unnumbered = (title) => title.replace(NUMBER, "");

// How surely a name means a place: the glossary's links are chosen, but a bold word is only bold.
const SURENESS = { link: 1, bold: 0.7, heading: 0.7, glossary: 0.45, otherHeading: 0.35 };
const LATER_LINK = 0.9; // an entry's first link is the main one

// A place is a section, a glossary entry or a function. A lesson is where a name leads: a place,
// the entry in it to link to, and how sure that is. `named` pairs each name with its lessons.
export function readPlaces(entries) {
  const places = new Map(), uses = new Map();
  for (const entry of entries.filter((each) => placeOf(each) === addressOf(each))) {
    const [heading, chapter] = [entry.title, entry.chapter].map(unnumbered);
    const place = { id: places.size, entry, heading, chapter, terms: [], meanings: [] };
    places.set(placeOf(entry), { ...place, isInChapter: chapter !== entry.chapter });
    uses.set(heading, (uses.get(heading) ?? 0) + 1);
  }
  const byAddress = new Map(entries.map((entry) => [addressOf(entry), entry]));
  const lesson = (entry, sureness) => ({ place: places.get(placeOf(entry)), entry, sureness });
  const named = [];

  for (const term of entries.filter(isTerm)) {
    const taught = (term.taught ?? []).map((address) => byAddress.get(address)).filter(Boolean);
    const lessons = [
      ...taught.map((entry, n) => lesson(entry, SURENESS.link * LATER_LINK ** n)),
      lesson(term, term.taught ? SURENESS.glossary : SURENESS.bold),
    ];
    for (const { place } of lessons) place.terms.push(term.name);
    for (const { place } of lessons.slice(0, -1)) place.meanings.push(term.text);
    for (const name of namesIn(term.name)) named.push([name, { term, lessons }]);
  }
  for (const place of places.values()) {
    // Such as "Recap" and "Exercises", which go over what was taught elsewhere.
    place.isRoutine = uses.get(place.heading) > 3;
    if (place.isRoutine || place.entry.name) continue;
    const sureness = place.isInChapter ? SURENESS.heading : SURENESS.otherHeading;
    const lessons = [lesson(place.entry, sureness)];
    named.push([place.heading, { lessons }]);
    const [, number] = place.entry.title.match(NUMBER) ?? [];
    if (number) named.push([number.includes(".") ? number : `chapter ${number}`, { lessons }]);
  }
  return { places: [...places.values()], named };
}
