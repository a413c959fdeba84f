// The service worker. It answers from one edition's files, until the server has a newer edition.
import { clientsClaim } from "workbox-core";
import { registerRoute, setCatchHandler } from "workbox-routing";
import * as store from "./store.js";

const { edition, notKept } = globalThis.offlineBook;
// A train's connection often neither works nor fails.
const PATIENCE_MILLISECONDS = 2500;
let isOutdated = false;

// An edition takes over only once it has all that the reader had, so a failed download costs nothing.
addEventListener(
  "install",
  (event) => event.waitUntil(store.renew(event).then(() => skipWaiting())),
);
addEventListener("activate", (event) => event.waitUntil(store.dropOtherEditions()));
clientsClaim();

// So too if this address no longer serves the book, or asks the reader to sign in.
async function serverHasMovedOn() {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  try {
    const response = await fetch("edition.txt", { cache: "no-store", redirect: "manual", signal });
    return response.status < 500 && await response.text() !== edition;
  } catch {
    return false;
  }
}

registerRoute(({ url }) => store.fileAt(url), async (options) => {
  const { request } = options, isPage = request.mode === "navigate";
  if (isPage) isOutdated = await serverHasMovedOn();
  if (!isOutdated) return store.keptOrFetched.handle(options);
  return fetch(request, { cache: "no-cache" }).catch(() => store.keptOrFetched.handle(options));
});

setCatchHandler(async ({ request }) => {
  if (request.mode !== "navigate") return Response.error();
  const links = (await store.inventory()).kept.filter(({ title }) => title)
    .map((page) => `<li><a href="${store.addressOf(page)}">${page.title}</a></li>`);
  const page = notKept.replace("<!-- pages -->", () => links.join(""));
  return new Response(page, {
    status: 503,
    headers: { "Content-Type": "text/html; charset=utf-8" },
  });
});

async function answer(event) {
  const { addresses = [], wholeBook } = event.data;
  if (wholeBook !== undefined) await store.wantWholeBook(wholeBook);
  // What it fetched now would be stored under the wrong edition.
  if (!isOutdated) await store.keep(addresses, event);
  const { isWholeWanted, kept, missing } = await store.inventory();
  const bytesIn = (files) => files.reduce((sum, { gzipped }) => sum + gzipped, 0);
  const bytes = { kept: bytesIn(kept), missing: bytesIn(missing) };
  return { isWholeWanted, isOutdated, bytes, missing: missing.map(store.addressOf) };
}

addEventListener("message", (event) => {
  const failure = ({ name }) => ({ failure: name });
  event.waitUntil(answer(event).catch(failure).then((reply) => event.ports[0].postMessage(reply)));
});
