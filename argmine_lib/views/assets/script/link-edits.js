// Corrections of links. A link that is relabelled or reversed is rejected, and a new one added.

import { polarityOf } from "./argument.js";
import { Edit, Refusal } from "./edit.js";
import { scheme } from "./given.js";
import { caption, linkName } from "./words.js";

/** The speech act by which Inference Anchoring Theory ties each kind of relation to the talk. */
const ANCHORS = new Map([
  ["support", "Arguing"],
  ["attack", "Disagreeing"],
  ["rephrase", "Restating"],
]);

const STANCES = new Map([
  ["support", "For"],
  ["attack", "Against"],
]);

/** @param {Edit} edit @param {Passage} passage */
const endAt = (edit, passage) => (passage.statement ?? edit.express(passage.unit, "Asserting")).id;

/** @param {Edit} edit @param {Omit<Link, "id" | "kind">} ends @param {Passage} source @param {Passage} target */
function addRelation(edit, ends, source, target) {
  const link = edit.add({ id: edit.freshId(), kind: "relation", ...ends });
  const transition = edit.transition(source.said, target.said);
  if (transition) {
    const polarity = polarityOf(link, scheme);
    const answers = polarity === "rephrase" && target.asks.length && !source.asks.length;
    const label = (!answers && ANCHORS.get(polarity)) || "Default Illocuting";
    edit.patch.put.push({ id: edit.freshId(), kind: "act", label, sources: [transition], targets: [link.id] });
  }
  return link;
}

/** @param {Edit} edit @param {Relation} old @param {Link} newer */
function supersede(edit, old, newer) {
  const anchors = edit.document.links.filter((link) => link.kind === "act" && link.targets.includes(old.link.id));
  edit.reject(new Map([[old.link.id, newer.id]]));
  edit.patch.drop.push(...anchors.map(({ id }) => id));
  return edit.patch;
}

/** In an essay a claim bears on the major claim through its stance. @param {Edit} edit @param {Unit} claim @param {string} [stance] */
function setStance(edit, claim, stance) {
  const { Stance: _, ...attributes } = claim.attributes ?? {};
  edit.add({ ...claim, attributes: stance ? { ...attributes, Stance: stance } : attributes });
  return edit.patch;
}

/** @param {Analysis} document @param {Relation} relation */
export function acceptLink(document, relation) {
  const { patch } = new Edit(document, `Accepted “${caption(relation)}”`);
  return { ...patch, accept: relation.implied ? relation.link.sources : [relation.link.id] };
}

/** @param {Analysis} document @param {Relation} relation */
export function rejectLink(document, relation) {
  const edit = new Edit(document, `Rejected “${caption(relation)}”`);
  if (relation.implied) return setStance(edit, relation.sources[0].unit);
  edit.reject(new Map([[relation.link.id, null]]));
  return edit.patch;
}

/** @param {Analysis} document @param {Relation} relation @param {string} label */
export function relabelLink(document, relation, label) {
  if (label === relation.link.label) return acceptLink(document, relation);
  const edit = new Edit(document, `Relabelled ${linkName(relation)}`);
  if (relation.implied) return setStance(edit, relation.sources[0].unit, label);
  const ends = { label, sources: relation.link.sources, targets: relation.link.targets };
  return supersede(edit, relation, addRelation(edit, ends, relation.sources[0], relation.targets[0]));
}

/** @param {Relation} relation */
export const isReversible = ({ link, implied, undercuts }) =>
  !implied && !undercuts && link.sources.length === 1 && link.targets.length === 1;

/** @param {Analysis} document @param {Relation} relation */
export function reverseLink(document, relation) {
  const edit = new Edit(document, `Reversed ${linkName(relation)}`);
  const ends = { label: relation.link.label, sources: relation.link.targets, targets: relation.link.sources };
  return supersede(edit, relation, addRelation(edit, ends, relation.targets[0], relation.sources[0]));
}

/** @param {Analysis} document @param {Relation[]} relations @param {Passage} source @param {string} label @param {Passage} target */
export function addLink(document, relations, source, label, target) {
  if (source === target) throw new Refusal("A passage cannot be linked to itself. Choose another.");
  const known = relations.find((own) => !own.undercuts && own.sources.includes(source) && own.targets.includes(target));
  if (known && !known.implied) return relabelLink(document, known, label);
  const edit = new Edit(document, `Linked ${source.number} to ${target.number}`);
  const stance = STANCES.get(scheme.polarities.get(label.toLowerCase()) ?? "");
  if (stance && source.unit.label === "Claim" && target.unit.label === "MajorClaim")
    return setStance(edit, source.unit, stance);
  addRelation(edit, { label, sources: [endAt(edit, source)], targets: [endAt(edit, target)] }, source, target);
  return edit.patch;
}
