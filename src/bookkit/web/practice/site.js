// What the other scripts share: the site's address, loading on demand, and acting early.
import { make } from "../make.js";

(() => {
  const statics = new URL("..", document.currentScript.src);
  const root = new URL("..", statics);
  const loading = new Map();

  const address = (file) => new URL(`${file}?v=${labutilsSite.edition}`, statics);

  // A script, because a page opened as a file may not fetch. It answers by calling `loaded`.
  function load(file) {
    const name = file.match(/([^/]+)\.js$/)[1];
    if (!loading.has(name)) {
      const entry = {};
      entry.promise = new Promise((resolve, reject) => {
        entry.resolve = resolve;
        const onerror = () => (loading.delete(name), reject(new Error(`${file} did not load`)));
        document.head.append(make("script", { src: address(file), onerror }));
      });
      loading.set(name, entry);
    }
    return loading.get(name).promise;
  }

  // Calls `act` on each match as soon as it has been parsed, which is before it is painted.
  function whenParsed(selector, act) {
    const seen = new WeakSet();
    const isFollowed = (node) => node && (node.nextSibling || isFollowed(node.parentNode));
    const look = () => {
      for (const element of document.querySelectorAll(selector)) {
        if (seen.has(element) || (document.readyState === "loading" && !isFollowed(element))) {
          continue;
        }
        seen.add(element);
        act(element);
      }
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, subtree: true });
    const finish = () => (observer.disconnect(), look());
    document.addEventListener("readystatechange", finish, { once: true });
  }

  // As in _toc.yml, such as chapters/bootstrap.
  const pageAt = (link) =>
    decodeURIComponent(new URL(link).pathname.slice(root.pathname.length)).replace(/\.html$/, "");

  Object.assign(labutilsSite, {
    root,
    address,
    load,
    loaded: (name, value) => loading.get(name)?.resolve(value),
    whenParsed,
    pageAt,
    menuLinks: () => [...document.querySelectorAll(".bd-docs-nav a.internal[href]")],
    linkTo: (page, anchor) =>
      new URL(`${page.split("/").map(encodeURIComponent).join("/")}.html`, root).href +
      (anchor ? `#${encodeURIComponent(anchor)}` : ""),
  });
})();
