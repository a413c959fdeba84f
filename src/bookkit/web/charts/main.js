// Draws the charts that reading/charts.py writes. Their controls work before plotly arrives.
import { connectControls } from "./controls.js";
import { figureAt } from "./frames.js";
import { drawInto } from "./plot.js";

const LOADING = "Loading the chart…";
const FAILED = "The chart could not be loaded. Reload the page to try again.";
const unescaped = (text) =>
  text.replaceAll("<br>", " ")
    .replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

// Returns a function to call once plotly has loaded, or has failed to.
function connect(chart) {
  const spec = JSON.parse(chart.querySelector("script").textContent);
  const [plot, status, readout] = [".lu-plot", ".lu-status", ".lu-readout span"].map((selector) =>
    chart.querySelector(selector)
  );
  let setting, isQueued = false, isStarted = false;

  async function draw() {
    if (!isStarted) return;
    const shown = setting;
    try {
      await drawInto(plot, figureAt(spec, shown));
    } catch (error) {
      status.textContent = FAILED;
      throw error;
    }
    status.textContent = "";
    chart.dataset.drawn = shown;
  }

  function drawSoon() {
    if (isQueued) return;
    isQueued = true;
    requestAnimationFrame(() => {
      isQueued = false;
      draw();
    });
  }

  status.textContent = LOADING;
  connectControls(chart.querySelector("form"), spec.controls, (chosen) => {
    setting = chosen;
    // The title becomes ordinary text, which wraps on a phone.
    readout.textContent = unescaped(figureAt(spec, setting).layout.title?.text ?? "");
    drawSoon();
  });
  // This also fires when a folded solution opens, and when the reader's text size changes.
  new ResizeObserver(drawSoon).observe(plot);
  // Printing lays the page out again without running resize observers.
  matchMedia("print").addEventListener("change", draw);

  return async function start(hasLoaded) {
    isStarted = hasLoaded;
    if (hasLoaded) await draw();
    else status.textContent = FAILED;
  };
}

// This script runs as soon as the styles have come, so plotly downloads while the text is laid out.
const library = document.createElement("script");
library.src = document.currentScript.dataset.plotly;
const loaded = new Promise((resolve) => {
  library.onload = library.onerror = ({ type }) => resolve(type === "load");
});
document.head.append(library);

addEventListener("DOMContentLoaded", async () => {
  const starts = new Map([...document.querySelectorAll(".lu-chart")].map((c) => [c, connect(c)]));
  const hasLoaded = await loaded;
  // The nearest first, and one at a time, so that the reader need not wait for the others.
  const distance = (chart) => Math.abs(chart.getBoundingClientRect().top);
  for (const chart of [...starts.keys()].sort((a, b) => distance(a) - distance(b))) {
    await starts.get(chart)(hasLoaded).catch(reportError);
    if (hasLoaded) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  }
});
