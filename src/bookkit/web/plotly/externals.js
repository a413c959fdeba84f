// What plotly's source gets in place of each module that plotly_bundle.py or Deno leaves out.
import "culori/css";
import { converter, formatHex, formatRgb, wcagContrast, wcagLuminance } from "culori/fn";
import events from "events/events.js";

const skip = () => {};
const REPLACEMENTS = {
  "./manage": skip, // draws the mode bar
  culori: { converter, formatHex, formatRgb, wcagContrast, wcagLuminance },
  "node:events": events,
};
// Plotly registers some of the others, and calls two of their functions whenever it draws.
const stub = (name) => ({ moduleType: "component", name, clearOutline: skip, reselect: skip });

globalThis.global = globalThis;
globalThis.require = (name) => REPLACEMENTS[name] ?? stub(name);
