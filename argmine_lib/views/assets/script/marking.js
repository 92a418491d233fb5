// Showing the chosen passage and the one under the pointer, with their partners, in the text and in its margin.

import { $, $$, around } from "./dom.js";
import { indexed } from "./lists.js";
import { hits } from "./search.js";
import { chosen, derived, endsOf, shown, shownAt, state, watch } from "./store.js";

/** Arcs longer than this many pixels are drawn only for the chosen passage. */
const REACH = 700;
const MARGIN = 56;

const drawnFrom = () => [shown(), hits(), state.view.linked, state.view.list, state.view.printing];

const elementsByNumber = derived(drawnFrom, () =>
  indexed($$("#text [data-of], #unsaid .entry, .prose #claims .entry"), ({ dataset }) =>
    (dataset.of ?? dataset.go ?? "").split(" "),
  ),
);

/** A passage's tag and marks, and its place in the tree of prose. @param {Passage} passage */
export const elementsOf = (passage) => elementsByNumber().get(passage.number) ?? [];

/** @param {string | undefined} number */
export const numbered = (number) => state.map.passages.find((passage) => passage.number === number);

/** @type {Passage | undefined} */
let pointed;

/** @type {Map<Relation, SVGElement[]>} */
let arcs = new Map();

/** @type {[Element, string[]][]} */
let painted = [];

function paint() {
  for (const [element, names] of painted) element.classList.remove(...names);
  painted = [];
  /** @param {Element[]} elements @param {string[]} names */
  const add = (elements, ...names) =>
    painted.push(...elements.map((element) => /** @type {[Element, string[]]} */ ([element, names])));
  const passage = chosen() ?? pointed;
  if (pointed) add(elementsOf(pointed), "lit");
  if (passage) {
    if (chosen()) add(elementsOf(passage), "chosen");
    for (const relation of shownAt().get(passage) ?? []) {
      add(arcs.get(relation) ?? [], "near");
      add(
        endsOf(relation).flatMap((end) => (end === passage ? [] : elementsOf(end))),
        "near",
        `near-${relation.role}`,
      );
    }
  }
  for (const [element, names] of painted) element.classList.add(...names);
}

/** Each relation as an arc in the margin, from the line where its source ends to the line where its target starts. */
function drawArcs() {
  const top = $("#arcs").getBoundingClientRect().top;
  /** @param {Passage} passage @param {number} end */
  function heightOf(passage, end) {
    const line = elementsOf(passage)
      .flatMap((element) => (element.tagName === "MARK" ? [...element.getClientRects()] : []))
      .at(end);
    return line ? Math.round(line.top + line.height / 2 - top) : null;
  }
  /** @param {Relation} relation @param {Passage} source @param {Passage} target */
  function arc({ role }, source, target) {
    const isLater = Number(source.start) > Number(target.start);
    const [from, to] = [heightOf(source, isLater ? -1 : 0), heightOf(target, isLater ? 0 : -1)];
    if (from === null || to === null || from === to) return [];
    const bulge = Math.min(MARGIN, 10 + 2.4 * Math.sqrt(Math.abs(to - from)));
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("class", Math.abs(to - from) > REACH ? `${role} far` : role);
    path.setAttribute(
      "d",
      `M2 ${from + 3}h4C${bulge + 6} ${from + 3} ${bulge + 6} ${to - 3} 8 ${to - 3}h-6m5 -3.5l-5 3.5l5 3.5`,
    );
    return [path];
  }
  arcs = new Map(
    shown().map((own) => [
      own,
      own.sources.flatMap((source) => own.targets.flatMap((target) => arc(own, source, target))),
    ]),
  );
  $("#arcs").replaceChildren(...[...arcs.values()].flat());
  paint();
}

/** The Tab key stops once in the text: at the chosen passage, or else at the first. */
function placeTabStop() {
  const passage = chosen();
  const stop =
    (passage && elementsOf(passage).find((element) => element.matches(".tag"))) ?? $$("#text p:not([hidden]) .tag")[0];
  for (const tag of $$('.tag[tabindex="0"]')) tag.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}

export function startMarking() {
  watch(drawnFrom, drawArcs);
  watch(() => [state.view.chosen], paint);
  watch(() => [state.view.chosen, ...drawnFrom()], placeTabStop);
  new ResizeObserver(drawArcs).observe($("#text"));
  for (const type of ["mouseover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const { go, of } = around(target, "[data-go], [data-of]")?.dataset ?? {};
      const passage = numbered(go ?? of?.split(" ").at(-1));
      if (passage === pointed) return;
      pointed = passage;
      paint();
    });
  }
}
