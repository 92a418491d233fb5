// Making, undoing and redoing a correction, and saying so.

import { $, displayable } from "./dom.js";
import { Refusal } from "./edit.js";
import { setLog, state } from "./store.js";

/** @param {string} words */
export function announce(words, isRefusal = false) {
  for (const line of [$("#news"), $("#cutter .news")]) {
    line.textContent = displayable(words);
    line.classList.toggle("warning", isRefusal);
  }
}

/** Applies the patch that `make` gives, unless it refuses. @param {(document: Analysis) => Patch} make */
export function correct(make) {
  try {
    const patch = make(state.draft.document);
    setLog([...state.log, patch]);
    announce(`${patch.says}.`);
    return patch;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    announce(error.message, true);
    return null;
  }
}

export function undo() {
  const last = state.log.at(-1);
  if (!last) return;
  setLog(state.log.slice(0, -1), [...state.undone, last]);
  announce(`Undone: ${last.says}.`);
}

export function redo() {
  const last = state.undone.at(-1);
  if (!last) return;
  setLog([...state.log, last], state.undone.slice(0, -1));
  announce(`${last.says}.`);
}
