// A document as numbered passages and the relations between them. It follows `views.argument` and `views.passages`.

import { indexed, lexically, unique } from "./lists.js";

/** @param {Link} link @param {Scheme} scheme @returns {Role} */
export const polarityOf = (link, scheme) => scheme.polarities.get(link.label.toLowerCase()) ?? "other";

/** @param {Link} act @param {Scheme} scheme */
const isQuestion = (act, scheme) => scheme.questions.some((stem) => act.label.toLowerCase().includes(stem));

/** @param {Unit} unit */
const firstSpan = (unit) => unit.spans.toSorted(lexically)[0];

/** @param {Unit} a @param {Unit} b */
const bySpans = (a, b) => lexically(a.spans.flat(), b.spans.flat());

/** @param {Analysis} document @param {Scheme} scheme */
function spokenPassages(document, scheme) {
  const units = new Map(document.units.map((unit) => [unit.id, unit]));
  const acts = indexed(document.links, (link) => (link.kind === "act" ? link.sources : []));
  /** @param {Link} act */
  const aims = (act) => act.targets.flatMap((id) => units.get(id) ?? []);
  /** A report of somebody's words leads on to what they said. @param {Unit} unit */
  const reached = (unit) =>
    unit.kind !== "locution" || unit.spans.length
      ? [unit]
      : (acts.get(unit.id) ?? []).flatMap(aims).filter((reported) => reported.kind !== "locution");
  const spoken = document.units.filter((unit) => unit.kind === "locution" && unit.spans.length);
  const seen = new Set();
  spoken.sort((a, b) => lexically(firstSpan(a), firstSpan(b)));
  return spoken.flatMap((said, n) => {
    const place = { said, speaker: said.speaker ?? null, start: firstSpan(said)[0], time: said.start_time ?? null };
    /** @type {Passage[]} */
    const own = [{ ...place, number: `${n + 1}`, unit: said, statement: null, acts: [], asks: [] }];
    for (const act of acts.get(said.id) ?? []) {
      for (const unit of aims(act).flatMap(reached)) {
        let passage = own[0];
        if (unit.kind !== "locution" && !seen.has(unit)) {
          seen.add(unit);
          if (passage.statement) {
            passage = { ...passage, number: `${n + 1}.${own.length + 1}`, unit, acts: [], asks: [] };
            own.push(passage);
          }
          passage.statement = unit;
        }
        passage.acts.push(act);
        if (isQuestion(act, scheme)) passage.asks.push(unit.id);
      }
    }
    return own;
  });
}

/** @param {Analysis} document @param {Scheme} scheme @returns {Passage[]} */
function passagesOf(document, scheme) {
  const spoken = spokenPassages(document, scheme);
  const shown = new Set(spoken.map((passage) => passage.statement));
  const rest = document.units.filter((unit) => unit.kind !== "locution" && !shown.has(unit));
  rest.sort((a, b) => Number(!a.spans.length) - Number(!b.spans.length) || bySpans(a, b));
  const others = rest.map((unit, n) => ({
    number: `${spoken.length ? "P" : ""}${n + 1}`,
    unit,
    statement: unit,
    said: null,
    speaker: unit.speaker ?? null,
    start: firstSpan(unit)?.[0] ?? null,
    time: unit.start_time ?? null,
    acts: [],
    asks: [],
  }));
  return [...spoken, ...others];
}

/** The links from claims to the last major claim. @param {Analysis} document @returns {Link[]} */
function stanceLinks({ units, links }) {
  const [major] = units.filter((unit) => unit.label === "MajorClaim").sort((a, b) => bySpans(b, a));
  if (!major) return [];
  const taken = new Set([...units, ...links].map((item) => item.id));
  const joined = new Set(links.map((link) => JSON.stringify([link.sources, link.targets])));
  return units.flatMap((unit) => {
    const [id, label, sources, targets] = [`${unit.id}-stance`, unit.attributes?.Stance, [unit.id], [major.id]];
    if (label === undefined || unit === major || taken.has(id)) return [];
    if (joined.has(JSON.stringify([sources, targets]))) return [];
    return [{ id, kind: "relation", label, sources, targets, confidence: unit.confidence }];
  });
}

/**
 * The relations that have something to show at both ends, with just those ends.
 * @param {Link[]} links @param {Map<string, Passage>} at
 */
function drawable(links, at) {
  const started = links
    .map((link) => ({ link, sources: unique(link.sources).filter((id) => at.has(id)) }))
    .filter(({ sources }) => sources.length);
  const aimedAt = indexed(started, ({ link }) => link.targets);
  const grounded = new Set(at.keys());
  for (const id of grounded) for (const { link } of aimedAt.get(id) ?? []) grounded.add(link.id);
  return started
    .map((own) => ({ ...own, aims: unique(own.link.targets).filter((id) => grounded.has(id) && id !== own.link.id) }))
    .filter(({ aims }) => aims.length);
}

/**
 * Says what a link does. It follows `formats.records.roles`.
 * @param {Analysis} document @param {Scheme} scheme @returns {(link: Link) => Role}
 */
export function rolesIn(document, scheme) {
  const [asked, stated] = [new Set(), new Set()];
  for (const act of document.links.filter((link) => link.kind === "act")) {
    for (const id of act.targets) (isQuestion(act, scheme) ? asked : stated).add(id);
  }
  return (link) => {
    const replies =
      link.targets.some((id) => asked.has(id)) && link.sources.every((id) => !asked.has(id) || stated.has(id));
    const polarity = polarityOf(link, scheme);
    return replies && polarity === "rephrase" ? "answer" : polarity;
  };
}

/** @param {Analysis} document @param {Scheme} scheme @returns {ArgumentMap} */
export function mapOf(document, scheme) {
  const passages = passagesOf(document, scheme);
  /** @type {Map<string, Passage>} */
  const at = new Map();
  for (const passage of passages) at.set(passage.unit.id, passage).set((passage.statement ?? passage.unit).id, passage);
  const [stored, stances] = [document.links.filter((link) => link.kind === "relation"), stanceLinks(document)];
  const drawn = drawable([...stored, ...stances], at);
  const origins = new Map(drawn.map(({ link, sources }) => [link.id, at.get(sources[0])]));
  /** @param {string[]} ids */
  const placed = (ids) => unique(ids.flatMap((id) => at.get(id) ?? origins.get(id) ?? []));
  const [roleOf, order] = [rolesIn(document, scheme), new Map(passages.map((passage, n) => [passage, n]))];
  const relations = drawn.map(({ link, sources, aims }) => ({
    link,
    role: roleOf(link),
    sources: placed(sources),
    targets: placed(aims),
    undercuts: origins.has(aims[0]),
    implied: stances.includes(link),
  }));
  relations.sort((a, b) => Number(order.get(a.sources[0])) - Number(order.get(b.sources[0])));
  return { passages, relations, at, undrawn: stored.filter((link) => !origins.has(link.id)).length };
}
