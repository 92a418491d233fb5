// Finding words in the text.

import { newStep } from "./address.js";
import { $, $$, field } from "./dom.js";
import { textAt } from "./given.js";
import { paragraphs } from "./paragraphs.js";
import { reveal } from "./place.js";
import { derived, shown, state, update, watch } from "./store.js";

/** Where the search's words stand, in any letter case and with either apostrophe. @type {() => Span[]} */
export const hits = derived(
  () => [state.view.query, paragraphs()],
  () => {
    const words = state.view.query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    if (!words) return [];
    const pattern = new RegExp(words.replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]"), "giu");
    return paragraphs().flatMap(({ start, end }) => {
      const text = textAt(start, end);
      let [index, offset] = [0, start];
      return [...text.matchAll(pattern)].map((match) => {
        offset += [...text.slice(index, match.index)].length;
        index = match.index;
        return /** @type {Span} */ ([offset, offset + [...match[0]].length]);
      });
    });
  },
);

/** The first piece of each hit that the filters have left. */
const hitsInSight = () => $$("#text p:not([hidden]) [data-hit]");

/** @param {number} step */
function stepThrough(step) {
  const found = hitsInSight();
  const last = found.findIndex((hit) => hit.classList.contains("current"));
  const next = found.at(last < 0 ? Math.min(0, step) : (last + step) % found.length);
  if (!next) return;
  if (last < 0) newStep();
  found[last]?.classList.remove("current");
  next.classList.add("current");
  $("#found").textContent = `${found.indexOf(next) + 1} of ${found.length}`;
  reveal([next]);
}

function drawSearch() {
  const [all, left] = [hits().length, hitsInSight().length];
  field("#search").value = state.view.query;
  for (const hit of $$(".current")) hit.classList.remove("current");
  $("#found").textContent = state.view.query.trim() && `${left} found${all > left ? `, ${all - left} filtered` : ""}`;
}

export function startSearch() {
  watch(() => [hits(), shown(), state.view.linked], drawSearch);
  $("#search").addEventListener("input", () => update({ query: field("#search").value }));
  $("#search").addEventListener("keydown", (event) => event.key === "Enter" && stepThrough(event.shiftKey ? -1 : 1));
}
