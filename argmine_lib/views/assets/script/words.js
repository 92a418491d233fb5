// The words for relations and speakers.

import { scheme } from "./given.js";

/** @type {Role[]} */
export const ROLES = ["support", "attack", "answer", "rephrase", "other"];

/** @param {Role} role */
export const nounOf = (role) => (role === "other" ? "other link" : role);

/** @param {string} label @param {Role} role */
export function verbOf(label, role) {
  const word = role === "answer" ? role : label;
  return scheme.verbs.get(word) ?? word;
}

/** @param {Passage[]} passages */
const numbersOf = (passages) => passages.map(({ number }) => number).join(" + ");

/** Such as "supports 2". @param {Relation} relation */
export const predicate = ({ link, role, targets, undercuts }) =>
  `${verbOf(link.label, role)} ${undercuts ? "the link from " : ""}${numbersOf(targets)}`;

/** Such as "3 + 4 supports 2". @param {Relation} relation */
export const caption = (relation) => `${numbersOf(relation.sources)} ${predicate(relation)}`;

/** @param {Relation} relation */
export const linkName = ({ sources, targets }) => `the link from ${numbersOf(sources)} to ${numbersOf(targets)}`;

/** @param {string | null} speaker */
export const nameOf = (speaker) => speaker || "Unknown speaker";

/** A time without the fractions of a second. @param {string | null | undefined} time */
export const clock = (time) => time?.replace(/(:\d\d)[.,]\d+$/, "$1") ?? "";
