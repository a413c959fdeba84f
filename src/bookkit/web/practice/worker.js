// Runs Python away from the page, so that an endless loop can be ended.
const edition = new URL(import.meta.url).search;
const plainFetch = globalThis.fetch;
const BROKEN_OFF = "The download broke off. Check your connection, and run it again.";
const UNUSABLE = "It did not start. Reload the page, or try a newer browser.";
let loaded = 0, total = 0;

// Pyodide would only log a failure, and then wait for ever.
function giveUp(failure) {
  postMessage({ failure });
  throw new Error(failure);
}

// Pyodide fetches its own files and reports no progress, so count whatever passes.
globalThis.fetch = async (address, options) => {
  const name = String(address).match(/([^/?]*)(\?|$)/)[1];
  const response = await plainFetch(address, options).catch(() => giveUp(BROKEN_OFF));
  if (!response.ok) giveUp(`The site's server answered ${response.status} for ${name}.`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      loaded += chunk.length;
      postMessage({ loaded, total });
      stream.enqueue(chunk);
    },
  });
  const [body, watched] = response.body.pipeThrough(counter).tee();
  watched.pipeTo(new WritableStream()).catch(() => giveUp(BROKEN_OFF));
  // A browser insists on this type, which not every server knows.
  const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
  return new Response(body, { headers });
};

const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...parts) =>
  instantiateStreaming(...parts).catch(() => giveUp(UNUSABLE));

async function loadPython(folder) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(`./${folder}/${name}`)),
  );
  return loadPyodide({
    indexURL: new URL(`${folder}/`, import.meta.url).href,
    createPyodideModule,
  });
}

async function start() {
  const manifest = await (await fetch(`manifest.json${edition}`)).json();
  [loaded, total] = [0, manifest.bytes];
  const [pyodide, wheel, { installChecker }] = await Promise.all([
    loadPython(manifest.pyodide),
    fetch(manifest.wheel).then((response) => response.arrayBuffer()),
    import(`./checker.js${edition}`),
  ]);
  return installChecker(pyodide, wheel, manifest.sources);
}

const started = start().catch(() => giveUp(UNUSABLE));
started.then(() => postMessage({ isReady: true }));

globalThis.onmessage = async ({ data: { job, code } }) => {
  const attempt = await started;
  if (!job) return postMessage({ isReady: true });
  try {
    const reply = attempt.run(job, code, (printed) => postMessage({ printed }));
    postMessage({ reply: JSON.parse(reply) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
