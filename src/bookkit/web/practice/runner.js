// Starts Python, sends it code, and stops it if that runs for too long.
(() => {
  const MOST_SECONDS = 15;
  const CRASHED = "Python crashed, perhaps out of memory. Run again to restart it.";
  let worker, current;

  function discardWorker() {
    worker?.terminate();
    worker = null;
  }

  function loadingFailure(cause) {
    if (navigator.onLine) return `Python could not be loaded. ${cause}`;
    return "Python could not be loaded, as you are offline. Once it has loaded, it works offline.";
  }

  // It goes on loading whether or not a run is waiting for it.
  function prepare() {
    if (worker) return;
    const hear = (news) => {
      if (news.failure) discardWorker();
      // That brings the other exercises' data too.
      if (news.isReady && !navigator.connection?.saveData) {
        labutilsSite.keepOffline?.("_static/python/worker.js");
      }
      current?.hear(news);
    };
    worker = new Worker(labutilsSite.address("python/worker.js"), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => hear({ failure: "Check your connection, or try a newer browser." });
  }

  // Resolves to {verdict, message}. A second run stops the first.
  function run(jobAddress, code, { onProgress, onPrint }) {
    stop();
    prepare();
    return new Promise((resolve) => {
      let timer, job, isSent = false;
      const finish = (reply) => {
        clearTimeout(timer);
        current = null;
        resolve(reply);
      };
      const fail = (message) => {
        if (isSent) discardWorker();
        finish({ verdict: "stopped", message });
      };

      function hear({ total, loaded, isReady, printed, reply, failure }) {
        if (total) onProgress({ total, loaded });
        if (printed) onPrint(printed);
        if (reply) finish(reply);
        if (failure) fail(isSent ? CRASHED : loadingFailure(failure));
        if (!isReady || !job || isSent) return;
        isSent = true;
        worker.postMessage({ job, code });
        onProgress({ isRunning: true });
        const advice = `It was still running after ${MOST_SECONDS} seconds. Does every loop end?`;
        timer = setTimeout(() => fail(advice), 1000 * MOST_SECONDS);
      }

      const thisRun = current = { hear, fail };
      fetch(jobAddress).then((response) => response.ok ? response.text() : null).catch(() => null)
        .then((text) => {
          if (current !== thisRun) return;
          job = text;
          if (job) worker.postMessage({}); // to which it replies when it is ready
          else fail(loadingFailure("This exercise's data did not arrive. Reload the page."));
        });
    });
  }

  function stop() {
    current?.fail("Your code is as you left it.");
  }

  labutilsSite.loaded("runner", { prepare, run, stop });
})();
