// The text as paragraphs, each with one speaker, and paragraphs as pieces that can be marked.

import { derived, state } from "./store.js";

/** @type {() => Speech[]} */
export const paragraphs = derived(
  () => [state.draft.speech],
  () => {
    /** @type {Speech[]} */
    const found = [];
    for (const stretch of state.draft.speech) {
      const last = found.at(-1);
      if (last?.end === stretch.start && last.speaker === stretch.speaker) last.end = stretch.end;
      else found.push({ ...stretch });
    }
    return found;
  },
);

/** The number of the first paragraph that ends after `offset`, or else of the last. @param {number} offset */
export function paragraphAt(offset) {
  const all = paragraphs();
  let [low, high] = [0, all.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (all[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The numbers of the paragraphs that a span touches. @param {Span} span */
export function paragraphsUnder([start, end]) {
  const first = paragraphAt(start);
  return Array.from({ length: paragraphAt(Math.max(start, end - 1)) - first + 1 }, (_, n) => first + n);
}

/** A paragraph cut at each of `offsets` that lies in it. @param {Speech} paragraph @param {number[]} offsets @returns {Span[]} */
export function piecesOf({ start, end }, offsets) {
  const cuts = [...new Set([start, ...offsets.filter((offset) => start < offset && offset < end), end])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((cut, n) => [cuts[n], cut]);
}
