// Who claims what: main claims that open as trees, or for prose the whole tree; what is attacked; what has no support.

import { incoming, mainClaims, unsupported } from "./answers.js";
import { $, around, fill, h } from "./dom.js";
import { isProse } from "./given.js";
import { counted, indexed } from "./lists.js";
import { certaintyOf, entry, leadingTo, none, quoted, sign, who } from "./parts.js";
import { inGroup, shown, state, sure, ticked, update, watch } from "./store.js";
import { caption, predicate } from "./words.js";

const DEEPEST = 6;

/** The keys of the folds that the reader has opened. */
const opened = new Set();

/**
 * A fold is filled when it is opened, since a long debate has hundreds. On paper all are open.
 * @param {string} kind @param {string} key @param {Child} summary @param {() => Child} content
 */
function fold(kind, key, summary, content) {
  const isOpen = opened.has(key) || state.view.printing;
  const body = h("div", {}, isOpen && content());
  const click = (/** @type {MouseEvent} */ { target }) => {
    if (around(target, "a") || opened.delete(key)) return;
    opened.add(key);
    fill(body, content());
  };
  return h("details", { class: kind, open: isOpen }, h("summary", { click }, summary), body);
}

/**
 * What bears on a passage, and on that in turn. A passage in `seen` is named again, but not opened again.
 * @param {Passage} passage @param {Map<Passage, Relation[]>} bearing @param {Set<Passage>} seen @returns {Child}
 */
function branches(passage, bearing, seen, depth = 1) {
  if (seen.has(passage) || (depth > DEEPEST && bearing.has(passage))) return null;
  seen.add(passage);
  const items = (bearing.get(passage) ?? []).flatMap((relation) =>
    relation.sources.map((source) => {
      const says = relation.sources.length > 1 ? caption(relation) : predicate(relation);
      const about = [h("span", { class: `verb ${relation.role}` }, says), h("small", {}, certaintyOf(relation))];
      return h("li", {}, sign(relation.role), entry(source, about), branches(source, bearing, seen, depth + 1));
    }),
  );
  return items.length > 0 && h("ol", { class: "tree" }, items);
}

/** Every component once: first the major claims, then the other roots, then whatever those did not reach. */
function wholeTree() {
  const bearing = indexed(shown(), ({ targets }) => targets);
  const [sources, seen] = [new Set(shown().flatMap((relation) => relation.sources)), new Set()];
  /** @param {Passage} passage */
  const lateness = (passage) =>
    4 * Number(sources.has(passage)) + 2 * Number(passage.unit.label !== "MajorClaim") + Number(!bearing.has(passage));
  return state.map.passages
    .filter((passage) => inGroup(passage) || bearing.has(passage))
    .sort((a, b) => lateness(a) - lateness(b))
    .map((root) => !seen.has(root) && h("div", { class: "root" }, entry(root), branches(root, bearing, seen)));
}

/** @param {Role} role @param {number} count */
const tally = (role, count) =>
  count > 0 && h("small", { title: counted(count, role), "aria-label": counted(count, role) }, sign(role), `${count}`);

/** @param {Claim} claim @param {Map<Passage, Relation[]>} bearing */
function drawClaim({ passage, rank, tied, supports, attacks }, bearing) {
  const summary = [
    h("span", { class: "rank", title: tied ? `Tied for rank ${rank}` : `Rank ${rank}` }, `${tied ? "=" : ""}${rank}`),
    quoted(passage.unit.text),
    tally("support", supports),
    tally("attack", attacks),
    h("a", leadingTo(passage), `no. ${passage.number}`),
  ];
  return fold("claim", `claim ${passage.unit.id}`, summary, () => branches(passage, bearing, new Set()));
}

/** @param {Claim[]} claims */
function bySpeaker(claims) {
  const [bearing, speakers] = [incoming(ticked()), indexed(claims, ({ passage }) => [passage.speaker])];
  return [...speakers]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([speaker, own]) => {
      const leading = own.length <= 4 || speakers.size === 1 ? own.length : 3;
      const rest = own.slice(leading);
      const ties = rest.filter(({ rank }) => rank === own[leading - 1].rank).length;
      const more = `${rest.length} more${ties ? `, ${ties} of them tied for rank ${rest[0].rank}` : ""}`;
      const drawn = (/** @type {Claim[]} */ some) => some.map((claim) => drawClaim(claim, bearing));
      const folded = rest.length > 0 && fold("more", `more ${speaker}`, more, () => drawn(rest));
      return h("section", {}, h("h3", {}, who(speaker)), drawn(own.slice(0, leading)), folded);
    });
}

function drawClaims() {
  const { passages } = state.map;
  const claims = mainClaims(passages, ticked()).filter(({ passage }) => inGroup(passage));
  const attacked = [...indexed(ticked(), ({ role, targets }) => (role === "attack" ? targets.filter(inGroup) : []))];
  const bare = unsupported(passages, sure()).filter(inGroup);
  attacked.sort((a, b) => b[1].length - a[1].length);
  /** @type {[name: string, title: string, count: number | null, content: () => Child[]][]} */
  const lists = [
    isProse
      ? ["claims", "Argument tree", null, wholeTree]
      : ["claims", "Main claims", claims.length, () => bySpeaker(claims)],
    [
      "attacked",
      "Attacked",
      attacked.length,
      () => attacked.map(([passage, own]) => entry(passage, tally("attack", own.length))),
    ],
    ["unsupported", "No support", bare.length, () => bare.map((passage) => entry(passage))],
  ];
  const open = lists.find(([name]) => name === state.view.list) ?? lists[0];
  const tabs = lists.map(([name, title, count]) => {
    const attributes = {
      "data-name": name,
      "aria-pressed": `${name === open[0]}`,
      click: () => update({ list: name }),
    };
    return h("button", attributes, title, count !== null && [" ", h("small", {}, `${count}`)]);
  });
  fill($("#claims .tabs"), tabs);
  const bodies = (state.view.printing ? lists : [open]).map(([, title, , content]) => {
    const items = content();
    return [h("h3", { class: "printed" }, title), items.length ? items : none("None found.")];
  });
  fill($("#claims .body"), bodies);
}

export function startClaims() {
  watch(() => [shown(), state.view.list, state.view.printing], drawClaims);
}
