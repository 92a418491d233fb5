// Where corrections are kept: in the browser for a page, in Python for a notebook's frame, and in a file on Save.

import { isFramed } from "./address.js";
import { $, h } from "./dom.js";
import { given } from "./given.js";
import { counted } from "./lists.js";
import { setLog, state, watch } from "./store.js";

const STORAGE_KEY = `argmine-corrections-1:${given.key}`;
const author = Math.random().toString(36);

/** The logs, as JSON, that the keeper and the last saved file hold, and why the keeper refuses if it does. */
const kept = { log: "[]", saved: "[]", problem: "" };

const isKept = () => [kept.log, kept.saved].includes(JSON.stringify(state.log));

function showKeeping() {
  const log = JSON.stringify(state.log);
  const unkept = kept.problem || (isFramed ? "not in Python yet" : "this browser cannot keep them");
  const place = log === kept.log ? (isFramed ? "in Python" : "kept in this browser") : `${unkept}, so press Save`;
  $("#kept").textContent = state.log.length
    ? `${counted(state.log.length, "correction")}: ${log === kept.saved ? "saved" : place}`
    : "";
  $("#revised").textContent = state.log.length ? `With your ${counted(state.log.length, "correction")}.` : "";
  $("#kept").classList.toggle("warning", !isKept());
}

/** @param {string} log */
function adopt(log) {
  kept.log = log;
  if (log !== JSON.stringify(state.log)) setLog(JSON.parse(log));
}

function keep() {
  const log = JSON.stringify(state.log);
  if (isFramed) {
    if (kept.log !== log || state.undone.length)
      parent.postMessage({ author, log, document: JSON.stringify(state.draft.document) }, "*");
  } else if (kept.log !== log) {
    try {
      localStorage.setItem(STORAGE_KEY, log);
      kept.log = log;
    } catch {
      // The storage is full or forbidden, which `showKeeping` says.
    }
  }
  showKeeping();
}

/** @param {MessageEvent<{author: string, log: string, problem: string}>} event */
function hearPython({ source, data }) {
  if (source !== parent || typeof data?.log !== "string") return;
  kept.problem = data.problem;
  if (data.author && data.author !== author && data.log !== kept.log) adopt(data.log);
  else kept.log = data.log;
  if (!data.author && !data.problem) keep();
  showKeeping();
}

export function save() {
  const file = new Blob([JSON.stringify(state.draft.document, null, 1)], { type: "application/json" });
  h("a", { href: URL.createObjectURL(file), download: `${given.document.name || "map"}.json` }).click();
  kept.saved = JSON.stringify(state.log);
  showKeeping();
}

/** Takes up the corrections of an earlier visit or of another tab, and keeps those to come. */
export function startKeeping() {
  if (isFramed) {
    addEventListener("message", hearPython);
    parent.postMessage({ author }, "*");
  } else {
    try {
      adopt(localStorage.getItem(STORAGE_KEY) ?? "[]");
    } catch {
      // There is no storage to read.
    }
    addEventListener("storage", ({ key, newValue }) => key === STORAGE_KEY && newValue && adopt(newValue));
    addEventListener("beforeunload", (event) => isKept() || event.preventDefault());
  }
  watch(() => [state.log], keep);
}
