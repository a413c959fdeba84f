// plotly.js with only the kinds of trace that plotly_bundle.py lists. Scatter is in its core.
import "./externals.js";
import Plotly from "plotly.js/lib/core.js";
import bar from "plotly.js/lib/bar.js";
import heatmap from "plotly.js/lib/heatmap.js";

Plotly.register([bar, heatmap]);
globalThis.Plotly = Plotly;
delete globalThis.require;
