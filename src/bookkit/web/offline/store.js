// The files that are kept for reading offline. Each is gzipped, under its path and its revision.
import { copyResponse } from "workbox-core";
import { CacheFirst } from "workbox-strategies";

// writing/offline.py puts this list before the script.
const { files } = globalThis.offlineBook;
const root = new URL(registration.scope);
const byPath = new Map(files.map((file) => [file.path, file]));
// Forks share an origin, so the site's path is in the name.
const cacheName = `labutils ${root.pathname}`;
const WHOLE_BOOK = new URL("?whole-book", root).href;

export const addressOf = ({ path }) =>
  new URL(path.split("/").map(encodeURIComponent).join("/"), root).href;
const keyOf = (file) => `${addressOf(file)}?gzip=${file.revision}`;

// Nothing for another site's address, even one that lies inside this one's. A host may leave out
// "index.html" or ".html".
export function fileAt(address) {
  const { origin, pathname } = new URL(address, root);
  if (origin !== root.origin || !pathname.startsWith(root.pathname)) return undefined;
  const path = decodeURIComponent(pathname.slice(root.pathname.length));
  return [path, `${path}index.html`, `${path}.html`].map((each) => byPath.get(each)).find(Boolean);
}

// The browser's own cache may hold an older edition, so the server is always asked.
// There is no time limit: on a slow line, a file may queue for a minute behind Python.
const freshRequest = ({ url }) => new Request(url, { cache: "no-cache" });
// A page cannot be answered with a response that was redirected.
const unredirected = (response) => response.redirected ? copyResponse(response) : response;
// A browser would store the book unpacked, which takes eight times the room.
const through = (stream, response) => new Response(response.body.pipeThrough(stream), response);

export const keptOrFetched = new CacheFirst({
  cacheName,
  plugins: [{
    cacheKeyWillBeUsed: ({ request }) => keyOf(fileAt(request.url)),
    cacheWillUpdate: ({ response }) =>
      response.status === 200 ? through(new CompressionStream("gzip"), response) : null,
    cachedResponseWillBeUsed: ({ cachedResponse }) =>
      cachedResponse && through(new DecompressionStream("gzip"), cachedResponse),
    requestWillFetch: ({ request }) => freshRequest(request),
    fetchDidSucceed({ request, response }) {
      // Such as a page that asks the reader to sign in.
      if (response.redirected && fileAt(response.url) !== fileAt(request.url)) {
        throw new Error("The server sent another file.");
      }
      return unredirected(response);
    },
  }],
});

async function storedKeys() {
  return new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
}

// Keeps these files and all that they need. Rejects if any cannot be fetched or stored.
export async function keep(addresses, event) {
  const wanted = new Map();
  function want(address) {
    const file = fileAt(address);
    if (!file || wanted.has(file)) return;
    wanted.set(file, new URL(address, root).href);
  }
  // First as they were asked for, so that the browser need not download them again.
  addresses.forEach(want);
  for (const { needs = [] } of wanted.keys()) {
    needs.forEach((place) => want(addressOf(files[place])));
  }

  const stored = await storedKeys();
  const queue = [...wanted].filter(([file]) => !stored.has(keyOf(file))).values();
  async function download() {
    for (const [file, address] of queue) {
      const [answered, done] = keptOrFetched.handleAll({ request: address, event });
      const [{ status, ok }] = await Promise.all([answered, done]);
      if (!ok) throw new Error(`The site's server answered ${status} for ${file.path}.`);
    }
  }
  await Promise.all(Array.from({ length: 4 }, download));
}

export async function inventory() {
  const stored = await storedKeys();
  const isKept = (file) => stored.has(keyOf(file));
  return {
    isWholeWanted: stored.has(WHOLE_BOOK),
    kept: files.filter(isKept),
    missing: files.filter((file) => !isKept(file)),
  };
}

// Fetches this edition's copy of all that an earlier one had kept.
export async function renew(event) {
  const stored = await storedKeys();
  await keep(stored.has(WHOLE_BOOK) ? files.map(addressOf) : [...stored], event);
}

export async function dropOtherEditions() {
  const current = new Set([WHOLE_BOOK, ...files.map(keyOf)]), cache = await caches.open(cacheName);
  for (const key of await storedKeys()) if (!current.has(key)) await cache.delete(key);
}

export async function wantWholeBook(isWanted) {
  if (isWanted) await (await caches.open(cacheName)).put(WHOLE_BOOK, new Response());
  else await caches.delete(cacheName);
}
