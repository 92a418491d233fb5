// The running text, in which each word is printed once and units are marked where they stand.

import { $, fill, h } from "./dom.js";
import { given, isProse, textAt } from "./given.js";
import { indexed, unique } from "./lists.js";
import { paragraphAt, paragraphs, paragraphsUnder, piecesOf } from "./paragraphs.js";
import { colourOf, entry, LANGUAGE, leadingTo, quoted, who } from "./parts.js";
import { hits } from "./search.js";
import { groupOf, inGroup, shown, shownAt, state, verdicts, watch } from "./store.js";
import { extent } from "./unit-edits.js";
import { clock, predicate } from "./words.js";

/** @typedef {[tag: "a" | "mark" | "span", attributes: Record<string, string | number | boolean | null>, text?: string]} Piece */

/** The element of each paragraph, and the pieces that it now shows. @type {{element: HTMLElement, shows: string}[]} */
let lines = [];

/** The asides that stand within a paragraph, and those that stand before one. */
function placedAsides() {
  const all = paragraphs();
  return indexed(given.document.asides, ({ kind, offset }) => {
    const n = paragraphAt(offset - 1);
    const isApart = ["header", "footer", "heading", "quote"].includes(kind);
    if (all[n] && all[n].start < offset && offset < all[n].end + Number(!isApart)) return [`in ${n}`];
    const next = all[n] && offset < all[n].end ? n : n + Number(all.length > 0);
    return [isApart || offset !== all[next]?.start ? `before ${next}` : `in ${next}`];
  });
}

/** @param {Analysis["asides"]} asides */
const asideLines = (asides = []) =>
  asides.map(({ kind, text }) => h("div", { class: `aside ${kind}`, title: `Set aside: ${kind}`, dir: "auto" }, text));

/** @param {Section} section @param {number} n */
const sectionHeading = (section, n) =>
  given.sections.length > 1 &&
  h("h3", { class: "section" }, h("b", {}, `${n + 1}`), quoted(section.keywords.join(", ")));

/** Turns with empty paragraphs. A speaker's name stays in sight for the whole turn. */
function drawTurns() {
  const asides = placedAsides();
  /** @type {Child[]} */
  const parts = [];
  /** @type {HTMLElement} */
  let body;
  lines = paragraphs().map(({ start, end, speaker, start_time }, n, all) => {
    const section = given.sections.findIndex((own) => own.start === start);
    if (!n || section >= 0 || asides.has(`before ${n}`) || speaker !== all[n - 1].speaker) {
      body = h("div", { class: "said" });
      const name = !isProse && h("div", { class: "speaker" }, who(speaker), h("small", {}, clock(start_time)));
      parts.push(
        asideLines(asides.get(`before ${n}`)),
        section >= 0 && sectionHeading(given.sections[section], section),
      );
      parts.push(h("div", { class: "turn", "--c": colourOf(speaker) }, name, body));
    }
    return { element: body.appendChild(h("p", { dir: "auto", lang: LANGUAGE, "data-end": end })), shows: "" };
  });
  fill($("#text"), parts, asideLines(asides.get(`before ${lines.length}`)));
}

/** @param {Passage} passage */
const passes = (passage) => shownAt().has(passage) || (inGroup(passage) && !state.view.linked);

/** @param {Passage} passage @returns {Piece} */
function tagOf(passage) {
  const title = [groupOf(passage), passage.acts[0]?.label].filter(Boolean).join(", ");
  const flags = `${passage.asks.length ? " asks" : ""}${verdicts().has(passage.unit.id) ? " reviewed" : ""}`;
  const names = {
    "aria-label": `Passage ${passage.number}`,
    "data-name": `tag ${passage.number}`,
    "data-of": passage.number,
  };
  return ["a", { class: `tag${flags}`, href: `#p=${passage.number}`, tabindex: -1, title, ...names }];
}

/** What a passage does, in small words after it. @param {Passage} passage @returns {Piece[]} */
const notesOf = (passage) =>
  (shownAt().get(passage) ?? [])
    .filter(({ sources }) => sources.includes(passage))
    .map((relation) => {
      const says = `${predicate(relation)}${verdicts().has(relation.link.id) ? " ✓" : ""}`;
      return [
        "a",
        { class: `note ${relation.role}`, tabindex: -1, "aria-label": says, ...leadingTo(relation.targets[0]) },
      ];
    });

/** @param {Passage[]} covering @param {Span} span @param {Span | undefined} hit @returns {Piece} */
function markOf(covering, span, hit) {
  const relations = covering.flatMap((passage) => shownAt().get(passage) ?? []);
  const flags = {
    hit,
    linked: relations.length || (isProse && covering.length),
    attacked: relations.some(({ role, targets }) => role === "attack" && targets.some((own) => covering.includes(own))),
    overlap: unique(covering.map((passage) => passage.said ?? passage.unit)).length > 1,
    faded: covering.length && !covering.some(passes),
  };
  const names = Object.entries(flags).flatMap(([name, isOn]) => (isOn ? name : []));
  const attributes = { class: names.join(" "), "data-at": span[0], "data-hit": hit?.[0] === span[0] };
  if (!covering.length) return ["span", attributes, textAt(...span)];
  const numbers = covering.map(({ number }) => number).join(" ");
  return [
    "mark",
    { ...attributes, "data-of": numbers, "--c": colourOf(groupOf(covering[covering.length - 1])) },
    textAt(...span),
  ];
}

/** @param {Passage} passage */
const placeOf = (passage) => passage.said ?? passage.unit;

/** @param {number} n @param {Passage[]} passages @param {Span[]} found @param {Analysis["asides"]} asides @returns {Piece[]} */
function piecesIn(n, passages, found, asides) {
  const paragraph = paragraphs()[n];
  const offsets = [...passages.flatMap((passage) => placeOf(passage).spans), ...found].flat();
  const spans = piecesOf(paragraph, [...offsets, ...asides.map(({ offset }) => offset)]);
  /** @param {number} offset */
  const inside = (offset) => Math.min(paragraph.end, Math.max(paragraph.start, offset));
  /** The passages that start (0) or end (1) at each offset. @param {0 | 1} side */
  const bounded = (side) =>
    indexed(passages, (passage) => {
      const [start, end] = extent(placeOf(passage));
      return paragraphAt(side ? Math.max(start, end - 1) : start) === n ? [inside(side ? end : start)] : [];
    });
  const [starting, ending] = [bounded(0), bounded(1)];
  /** @param {number} offset @returns {Piece[]} */
  const between = (offset) => [
    ...(ending.get(offset) ?? []).flatMap(notesOf),
    ...asides
      .filter((aside) => aside.offset === offset)
      .map(({ kind, text }) => /** @type {Piece} */ (["span", { class: "aside", title: `Set aside: ${kind}` }, text])),
    ...(starting.get(offset) ?? []).map(tagOf),
  ];
  const pieces = spans.flatMap((span) => {
    /** @param {Span} other */
    const covers = ([start, end]) => start <= span[0] && span[0] < end;
    return [
      ...between(span[0]),
      markOf(
        passages.filter((passage) => placeOf(passage).spans.some(covers)),
        span,
        found.find(covers),
      ),
    ];
  });
  return [...pieces, ...between(paragraph.end)];
}

/** Only a paragraph that has changed is drawn again. */
function drawParagraphs() {
  const { group, linked } = state.view;
  const placed = indexed(state.map.passages, (passage) => unique(placeOf(passage).spans.flatMap(paragraphsUnder)));
  const [found, asides] = [indexed(hits(), paragraphsUnder), placedAsides()];
  lines.forEach((line, n) => {
    const passages = placed.get(n) ?? [];
    const pieces = piecesIn(n, passages, found.get(n) ?? [], asides.get(`in ${n}`) ?? []);
    const shows = JSON.stringify(pieces);
    if (shows !== line.shows)
      fill(
        line.element,
        pieces.map(([tag, attributes, text]) => h(tag, attributes, text)),
      );
    line.shows = shows;
    const isOwn = !linked && (!group || paragraphs()[n].speaker === group);
    line.element.toggleAttribute("hidden", !isProse && !isOwn && !passages.some(passes));
  });
  $("#nothing").hidden = !lines.length || lines.some(({ element }) => !element.hidden);
  const unsaid = state.map.passages.filter((passage) => !isProse && (passage.start === null || !lines.length));
  fill(
    $("#unsaid"),
    unsaid.length > 0 && [h("h2", {}, "Not in the transcript"), unsaid.map((passage) => entry(passage))],
  );
}

export function startTranscript() {
  watch(() => [paragraphs()], drawTurns);
  watch(() => [shown(), hits(), state.view.linked], drawParagraphs);
}
