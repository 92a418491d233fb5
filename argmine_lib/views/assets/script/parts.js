// Small pieces that several parts of the page show.

import { h } from "./dom.js";
import { isProse } from "./given.js";
import { percent } from "./lists.js";
import { groupOf, state, verdicts } from "./store.js";
import { nameOf } from "./words.js";

export const LANGUAGE = document.documentElement.lang;

/** @param {string | null} group */
export const colourOf = (group) => state.draft.colours.get(group ?? "") || "#a3a8b3";

/** A speaker or a label, with its colour. @param {string | null} group */
export const who = (group) => h("bdi", { class: "who", "--c": colourOf(group) }, isProse ? group : nameOf(group));

/** @param {Role} role */
export const sign = (role) => h("i", { class: `sign ${role}`, "aria-hidden": "true" });

/** Users' words, in their own language and direction. @param {string} text */
export const quoted = (text) => h("span", { class: "words", dir: "auto", lang: LANGUAGE }, text);

/** The attributes of a link to a passage. @param {Passage} passage */
export const leadingTo = ({ number }) => ({ href: `#p=${number}`, "data-go": number });

/** A passage in a list: its number, whose it is, and its words. @param {Passage} passage @param {Child[]} more */
export function entry(passage, ...more) {
  const head = h(
    "span",
    { class: "head" },
    h("b", {}, passage.number),
    groupOf(passage) && who(groupOf(passage)),
    more,
  );
  return h("a", { class: "entry", ...leadingTo(passage) }, head, quoted(passage.unit.text));
}

/** What a person has decided about an item, or else the model's confidence. @param {Unit | Link} item */
export const certainty = (item) => verdicts().get(item.id) ?? percent(item.confidence);

/** @param {Relation} relation */
export const certaintyOf = ({ link, implied, sources }) => certainty(implied ? sources[0].unit : link);

/** @param {string} words */
export const none = (words) => h("p", { class: "none" }, words);

/**
 * A button that `key` presses too. Its `name` finds it again after the panel has been drawn anew.
 * @param {Child} label @param {string} name @param {string} key @param {() => unknown} click @param {boolean} [pressed]
 */
export function tool(label, name, key, click, pressed) {
  const attributes = { class: "tool", "data-name": name, "aria-keyshortcuts": key || null, click };
  const hint = key && h("kbd", { "aria-hidden": "true" }, key === "Delete" ? "Del" : key);
  return h("button", { ...attributes, "aria-pressed": pressed === undefined ? null : `${pressed}` }, label, hint);
}
