// The overview's tallies, which are made again after each filter and correction. They follow `views.answers`.

import { indexed, unique } from "./lists.js";

/** The supports and attacks that bear on each passage. @param {Relation[]} relations */
export const incoming = (relations) =>
  indexed(relations, ({ role, targets }) => (role === "support" || role === "attack" ? targets : []));

/** @param {Claim} claim */
const drawnBy = (claim) => claim.supports + claim.attacks;

/** @param {Passage[]} passages @param {Relation[]} relations */
export function mainClaims(passages, relations) {
  const bearing = incoming(relations);
  /** @param {Passage} passage */
  const reasonsFor = (passage) =>
    (bearing.get(passage) ?? [])
      .flatMap(({ role, sources }) => (role === "support" ? sources : []))
      .filter((source) => source.speaker === passage.speaker && !source.asks.length);
  const candidates = passages.filter((passage) => bearing.has(passage) && !passage.asks.length);
  const [reasons, covered] = [new Set(candidates.flatMap(reasonsFor)), new Set()];
  /** @type {Map<Passage, Claim>} */
  const claims = new Map();
  for (const passage of candidates.toSorted((a, b) => Number(reasons.has(a)) - Number(reasons.has(b)))) {
    if (covered.has(passage)) continue;
    const members = new Set([passage]);
    for (const member of members) for (const reason of reasonsFor(member)) members.add(reason);
    for (const member of members) covered.add(member);
    const drawn = unique([...members].flatMap((member) => bearing.get(member) ?? []));
    const supports = drawn.filter(({ role }) => role === "support").length;
    claims.set(passage, { passage, supports, attacks: drawn.length - supports, rank: 0, tied: false });
  }
  const ranked = candidates.flatMap((passage) => claims.get(passage) ?? []).sort((a, b) => drawnBy(b) - drawnBy(a));
  for (const own of indexed(ranked, (claim) => [claim.passage.speaker]).values()) {
    const scores = own.map(drawnBy);
    for (const claim of own) {
      claim.rank = scores.indexOf(drawnBy(claim)) + 1;
      claim.tied = scores[claim.rank] === drawnBy(claim);
    }
  }
  return ranked;
}

/** @param {Relation[]} relations @returns {Clash[]} */
export function clashes(relations) {
  const attacks = relations
    .filter(({ role }) => role === "attack")
    .flatMap((relation) => relation.targets.map((target) => /** @type {[Relation, Passage]} */ ([relation, target])));
  const pairs = indexed(attacks, ([{ sources }, target]) => [JSON.stringify([sources[0].speaker, target.speaker])]);
  /** @param {Clash} clash */
  const isOwn = (clash) => Number(clash.attacker === clash.attacked);
  return [...pairs.values()]
    .map((own) => ({ attacker: own[0][0].sources[0].speaker, attacked: own[0][1].speaker, attacks: own }))
    .filter((clash) => clash.attacker || clash.attacked)
    .sort((a, b) => isOwn(a) - isOwn(b) || b.attacks.length - a.attacks.length);
}

/** Each passage that asks something, with those that answer it. @param {Passage[]} passages @param {Relation[]} relations */
export function questions(passages, relations) {
  const replies = indexed(relations, ({ role, link }) => (role === "answer" ? link.targets : []));
  return passages
    .filter((passage) => passage.asks.length)
    .map((question) => ({
      question,
      answers: unique(question.asks.flatMap((id) => replies.get(id) ?? []).flatMap(({ sources }) => sources)),
    }));
}

/**
 * The claims for which no reason is given. Where no label says what a claim is, it is any statement that is neither a
 * question nor a reason. Major claims restate one another, so support for one is support for all.
 * @param {Passage[]} passages @param {Relation[]} relations
 */
export function unsupported(passages, relations) {
  const supports = relations.filter(({ role }) => role === "support");
  const reasons = new Set(supports.flatMap(({ sources }) => sources));
  const supported = new Set(supports.flatMap(({ targets }) => targets));
  const labelled = passages.filter(({ statement }) => /claim/i.test(statement?.label ?? ""));
  const claims = labelled.length ? labelled : passages.filter((p) => p.statement && !p.asks.length && !reasons.has(p));
  const majors = claims.filter(({ unit }) => unit.label === "MajorClaim");
  if (majors.some((major) => supported.has(major))) for (const major of majors) supported.add(major);
  return claims.filter((claim) => !supported.has(claim));
}
