// What Python has put into the page.

import { $ } from "./dom.js";

/**
 * Keeps the digits of a whole number that JavaScript would round, such as a post's id in `meta`.
 * @param {string} _key @param {unknown} value @param {{source?: string}} [context]
 */
function exactly(_key, value, context) {
  const rounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return rounded && context?.source && JSON.rawJSON ? JSON.rawJSON(context.source) : value;
}

/**
 * @type {{document: Analysis, speech: Speech[], sections: Section[], colours: [string, string][], key: string,
 *   scheme: Omit<Scheme, "polarities" | "verbs"> & {polarities: [string, Role][], verbs: [string, string][]}}}
 */
export const given = JSON.parse($("#data").textContent, exactly);

/** @type {Scheme} */
export const scheme = {
  ...given.scheme,
  polarities: new Map(given.scheme.polarities),
  verbs: new Map(given.scheme.verbs),
};

export const isProse = document.body.classList.contains("prose");

/** Offsets count code points, as Python does, so the text is cut as a list of them. */
export const characters = [...given.document.text];

/** @param {number} start @param {number} end */
export const textAt = (start, end) => characters.slice(start, end).join("");
