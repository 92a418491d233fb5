// Corrections of units and speakers. In a dialogue a locution, its speech act and its proposition change together.

import { Edit, Refusal } from "./edit.js";
import { characters, isProse, scheme, textAt } from "./given.js";
import { unique } from "./lists.js";

/** `span` without the space around it, or nothing if it has no words. @param {Span} span @returns {Span[]} */
function trimmed([start, end]) {
  const inside = characters.slice(start, end);
  /** @param {string} character */
  const shows = (character) => /\S/.test(character);
  return inside.some(shows) ? [[start + inside.findIndex(shows), start + inside.findLastIndex(shows) + 1]] : [];
}

/** @param {Span[]} spans */
const wordsAt = (spans) => spans.map((span) => textAt(...span)).join(" ");

/** The first and the last offset of a unit. @param {Unit} unit @returns {Span} */
export const extent = (unit) => [Math.min(...unit.spans.flat()), Math.max(...unit.spans.flat())];

/** @param {Passage} passage */
const partsOf = (passage) => unique([passage.unit, passage.statement ?? passage.unit, ...passage.acts]);

/** The passage with words in the text that comes `step` places on. @param {Passage[]} passages @param {Passage} passage @param {number} step */
export function beside(passages, passage, step) {
  const placed = passages.filter(({ unit }) => unit.spans.length);
  return placed.includes(passage) ? placed[placed.indexOf(passage) + step] : undefined;
}

/** @param {Edit} edit @param {Unit} unit @param {Unit | null} statement @param {Span[]} spans */
function respan(edit, unit, statement, spans) {
  if (statement && statement.id !== unit.id) edit.add({ ...statement, text: wordsAt(spans) });
  return edit.add({ ...unit, text: wordsAt(spans), spans });
}

/** @param {Analysis} document @param {Passage} passage */
export function acceptUnit(document, passage) {
  const { patch } = new Edit(document, `Accepted ${passage.number}`);
  return { ...patch, accept: partsOf(passage).map(({ id }) => id) };
}

/** @param {Analysis} document @param {Passage[]} passages @param {Passage} passage */
export function removeUnit(document, passages, passage) {
  const edit = new Edit(document, `Removed ${passage.number}`);
  const own = passages.filter((other) => other === passage || other.said === passage.unit);
  edit.reject(new Map(own.flatMap(partsOf).map(({ id }) => [id, null])));
  edit.transition(beside(passages, passage, -1)?.said, beside(passages, passage, 1)?.said);
  return edit.patch;
}

/** A locution's label is its speech act. @param {Analysis} document @param {Passage} passage @param {string} label */
export function relabelUnit(document, passage, label) {
  const { unit, said, acts } = passage;
  if (label === (said ? acts[0]?.label : unit.label)) return acceptUnit(document, passage);
  const edit = new Edit(document, `Relabelled ${passage.number} as ${label}`);
  const { Stance: _, ...attributes } = unit.attributes ?? {};
  if (!said) edit.add({ ...unit, label, ...(unit.label === "Claim" && { attributes }) });
  else if (acts.length) edit.add({ ...acts[0], label });
  else edit.express(said, label);
  return { ...edit.patch, accept: partsOf(passage).map(({ id }) => id) };
}

/** @param {Draft} draft @param {Passage[]} passages @param {Span} selected */
export function addUnit({ document, speech }, passages, selected) {
  const spans = trimmed(selected);
  if (!spans.length) throw new Refusal("Select the words of the new unit.");
  const [[start, end]] = spans;
  const covered = passages.find(({ unit }) => unit.spans.some(([from, to]) => from < end && start < to));
  if (covered) throw new Refusal(`Some of these words are in ${covered.number}. Split, merge or remove that first.`);
  const own = speech.filter((stretch) => stretch.start < end && start < stretch.end);
  if (!own.length || /[\r\n]/.test(textAt(start, end)) || own.some(({ speaker }) => speaker !== own[0].speaker)) {
    throw new Refusal("A unit must lie within one paragraph, and have one speaker.");
  }
  const edit = new Edit(document, "Added a unit");
  const unit = { id: edit.freshId(), text: wordsAt(spans), spans };
  if (isProse) {
    edit.add({ ...unit, kind: "component", label: scheme.units.at(-1) });
    return edit.patch;
  }
  const times = { start_time: own[0].start_time ?? undefined, end_time: own.at(-1)?.end_time ?? undefined };
  const said = edit.add({ ...unit, kind: "locution", speaker: own[0].speaker ?? undefined, ...times });
  edit.express(said, "Asserting");
  const before = passages.findLast((passage) => passage.said && Number(passage.start) < start);
  edit.transition((before ?? passages[0])?.said, said);
  return edit.patch;
}

/** The first part keeps the links. @param {Analysis} document @param {Passage} passage @param {number} cut */
export function splitUnit(document, { number, unit, statement, said, acts }, cut) {
  const first = unit.spans.flatMap(([start, end]) => trimmed([start, Math.min(end, cut)]));
  const second = unit.spans.flatMap(([start, end]) => trimmed([Math.max(start, cut), end]));
  if (!first.length || !second.length) throw new Refusal("Put the cursor between two words of the unit.");
  const edit = new Edit(document, `Split ${number}`);
  const { kind, label, speaker, start_time, end_time } = unit;
  const kept = respan(edit, unit, statement, first);
  const made = respan(
    edit,
    { id: edit.freshId(), kind, text: "", spans: [], label, speaker, start_time, end_time },
    null,
    second,
  );
  if (said) {
    edit.express(made, acts[0]?.label ?? "Asserting");
    edit.transition(kept, made);
  }
  return edit.patch;
}

/** The words between the two join them, unless a line ends there. @param {Analysis} document @param {Passage} first @param {Passage} second */
export function mergeUnits(document, first, second) {
  if (first.speaker !== second.speaker)
    throw new Refusal(`${first.number} and ${second.number} have different speakers.`);
  const edit = new Edit(document, `Merged ${first.number} and ${second.number}`);
  /** @type {Span} */
  const whole = [extent(first.unit)[0], Math.max(extent(first.unit)[1], extent(second.unit)[1])];
  const spans = /[\r\n]/.test(textAt(...whole)) ? [...first.unit.spans, ...second.unit.spans] : [whole];
  const merged = { ...first.unit, end_time: second.unit.end_time };
  respan(edit, merged, first.statement ?? second.statement, spans);
  /** @type {Map<string, string | null>} */
  const heirs = new Map([[second.unit.id, merged.id]]);
  if (first.statement && second.statement) {
    heirs.set(second.statement.id, first.statement.id);
    for (const act of second.acts.slice(0, 1)) heirs.set(act.id, null);
  }
  edit.reject(heirs);
  return edit.patch;
}

/** Giving a speaker another's name merges the two. @param {Analysis} document @param {string} from @param {string} name @returns {Patch} */
export function renameSpeaker(document, from, name) {
  const to = name.trim().replace(/\s+/g, " ");
  if (!to) throw new Refusal("A speaker needs a name.");
  return { ...new Edit(document, `Renamed ${from} to ${to}`).patch, rename: [from, to] };
}
