// What a correction does to a draft. Nothing is changed in place, so every earlier draft stays whole for undo.

import { unique } from "./lists.js";

/** @param {Link} link */
export const signature = (link) => JSON.stringify([link.kind, link.label, link.sources, link.targets]);

/**
 * The text keeps its labels, since offsets count them. The record says what each of its names has become.
 * @param {Draft} draft @param {string} from @param {string} to @returns {Draft}
 */
function renamed({ document, speech, colours }, from, to) {
  /** @template {{speaker?: string | null}} T @param {T[]} items */
  const named = (items) => items.map((item) => (item.speaker === from ? { ...item, speaker: to } : item));
  const record = document.corrections;
  const names = new Map(Object.entries(record.speakers));
  const isOriginal = !names.has(from) && (![...names.values()].includes(from) || document.text.includes(`${from}: `));
  for (const [original, name] of names) if (name === from) names.set(original, to);
  if (isOriginal) names.set(from, to);
  const speakers = Object.fromEntries([...names].filter(([original, name]) => original !== name));
  const meta = { ...document.meta };
  if (Array.isArray(meta.turns)) meta.turns = meta.turns.map((turn) => (turn?.[2] === from ? turn.with(2, to) : turn));
  const corrections = { ...record, speakers, rejected_units: named(record.rejected_units) };
  const merges = speech.some((stretch) => stretch.speaker === to);
  return {
    document: { ...document, units: named(document.units), meta, corrections },
    speech: named(speech),
    colours: merges ? colours : new Map(colours).set(to, colours.get(from) ?? ""),
  };
}

/**
 * What a person has accepted or added is certain, so that no threshold can take it away.
 * @param {Draft} draft @param {Patch} patch @returns {Draft}
 */
export function patched(draft, patch) {
  if (patch.rename) return renamed(draft, ...patch.rename);
  const { document } = draft;
  const record = document.corrections;
  const [rejected, gone] = [new Set(patch.reject), new Set([...patch.reject, ...patch.drop])];
  const certain = new Set([...patch.accept, ...patch.add]);
  /** @template {Unit | Link} T @param {T[]} items @param {T[]} put */
  function updated(items, put) {
    const waiting = new Map(put.map((item) => [item.id, item]));
    const replaced = items.map((item) => {
      const newer = waiting.get(item.id);
      waiting.delete(item.id);
      return newer ?? item;
    });
    return [...replaced, ...waiting.values()]
      .filter((item) => !gone.has(item.id))
      .map((item) => (certain.has(item.id) ? { ...item, confidence: 1 } : item));
  }
  const [units, links] = [patch.put.filter((item) => "spans" in item), patch.put.filter((item) => "sources" in item)];
  const restored = new Set(links.map(signature));
  const added = new Set([...record.added, ...patch.add].filter((id) => !gone.has(id)));
  const corrections = {
    ...record,
    accepted: unique([...record.accepted, ...patch.accept]).filter((id) => !gone.has(id) && !added.has(id)),
    added: [...added],
    rejected_units: [...record.rejected_units, ...document.units.filter((unit) => rejected.has(unit.id))],
    rejected_links: [
      ...record.rejected_links.filter((link) => !restored.has(signature(link))),
      ...document.links.filter((link) => rejected.has(link.id)),
    ],
  };
  const items = { units: updated(document.units, units), links: updated(document.links, links) };
  return { ...draft, document: { ...document, ...items, corrections } };
}
