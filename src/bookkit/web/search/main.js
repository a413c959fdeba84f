// Starts each search box and the glossary's filter, and loads what they need when they need it.
import { make } from "../make.js";
import { makeFinder } from "./finder.js";
import { filterGlossary } from "./glossary.js";
import { showResults } from "./results.js";

const site = new URL("..", document.currentScript.src);

// Resolves to what writing/search.py wrote under this name.
const load = (name) =>
  new Promise((resolve, onerror) => {
    const src = new URL(`_static/search-${name}.js`, site);
    const onload = () => resolve(globalThis.searchedBook[name]);
    document.head.append(make("script", { src, onload, onerror }));
  });

const synonyms = load("synonyms");
let finder;
const loadFinder = () =>
  finder ??= Promise.all([load("entries"), synonyms]).then((book) => makeFinder(...book));

for (const form of document.querySelectorAll("form.bd-search")) showResults(form, loadFinder, site);
const filter = document.querySelector(".lu-filter");
if (filter) synonyms.then((loaded) => filterGlossary(filter, loaded));
