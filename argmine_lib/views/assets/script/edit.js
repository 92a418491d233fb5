// Builds one patch, with all that must change along with it so that no link is left hanging.

import { signature } from "./draft.js";
import { unique } from "./lists.js";

/** Why a correction cannot be made, in words for the reader. */
export class Refusal extends Error {}

export class Edit {
  /** @param {Analysis} document @param {string} says */
  constructor(document, says) {
    const { rejected_units, rejected_links } = document.corrections;
    this.document = document;
    this.taken = new Set([document.units, document.links, rejected_units, rejected_links].flat().map(({ id }) => id));
    /** @type {Patch} */
    this.patch = { says, put: [], accept: [], add: [], reject: [], drop: [] };
  }

  freshId() {
    let number = 1;
    while (this.taken.has(`C${number}`)) number += 1;
    this.taken.add(`C${number}`);
    return `C${number}`;
  }

  /** Puts in an item that the person has made or changed. @template {Unit | Link} T @param {T} item */
  add(item) {
    this.patch.put.push(item);
    this.patch.add.push(item.id);
    return item;
  }

  /** Gives a locution a proposition. @param {Unit} said @param {string} act */
  express(said, act) {
    const statement = this.add({
      id: this.freshId(),
      kind: "proposition",
      text: said.text,
      spans: [],
      speaker: said.speaker,
    });
    this.add({ id: this.freshId(), kind: "act", label: act, sources: [said.id], targets: [statement.id] });
    return statement;
  }

  /**
   * The id of the transition between two locutions, which is made if need be. A map that has no transitions gets none.
   * @param {Unit | null | undefined} first @param {Unit | null | undefined} second
   */
  transition(first, second) {
    const transitions = this.document.links.filter((link) => link.kind === "transition");
    if (!first || !second || first === second || !transitions.length) return null;
    const [from, to] = [first, second].sort((a, b) => a.spans[0][0] - b.spans[0][0]).map(({ id }) => id);
    const known = transitions.find((link) => link.sources.includes(from) && link.targets.includes(to));
    if (known) return known.id;
    const id = this.freshId();
    this.patch.put.push({ id, kind: "transition", label: "Default Transition", sources: [from], targets: [to] });
    return id;
  }

  /**
   * Rejects each id of `heirs`. Links move to its heir or, if it has none, lose that end. A link that is left with no
   * end, or that now repeats another, goes as well.
   * @param {Map<string, string | null>} heirs
   */
  reject(heirs) {
    this.patch.reject.push(...heirs.keys());
    /** @param {string[]} ids */
    const moved = (ids) => unique(ids.flatMap((id) => (heirs.has(id) ? (heirs.get(id) ?? []) : id)));
    const links = new Map(this.document.links.map((link) => [link.id, link]));
    const known = new Map(this.document.links.map((link) => [signature(link), link.id]));
    for (let size = 0; size < heirs.size;) {
      size = heirs.size;
      for (const link of links.values()) {
        if (heirs.has(link.id) || ![...link.sources, ...link.targets].some((id) => heirs.has(id))) continue;
        const targets = moved(link.targets);
        const newer = { ...link, sources: moved(link.sources).filter((id) => !targets.includes(id)), targets };
        const twin = known.get(signature(newer));
        if (newer.sources.length && targets.length && !twin) {
          links.set(link.id, newer);
          known.set(signature(newer), link.id);
          this.patch.put.push(newer);
        } else {
          heirs.set(link.id, twin && !heirs.has(twin) ? twin : null);
          (link.kind === "relation" && !twin ? this.patch.reject : this.patch.drop).push(link.id);
          if (twin && link.confidence === 1) this.patch.accept.push(twin);
        }
      }
    }
  }
}
