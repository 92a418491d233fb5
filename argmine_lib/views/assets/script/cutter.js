// Saying where a unit starts or ends: by a selection in the text, or in a dialog that the keyboard can work too.

import { announce, correct } from "./correcting.js";
import { $, $$, around, displayable, field } from "./dom.js";
import { textAt } from "./given.js";
import { goTo } from "./navigation.js";
import { paragraphAt, paragraphs } from "./paragraphs.js";
import { chosen, state } from "./store.js";
import { addUnit, extent, splitUnit } from "./unit-edits.js";

const dialog = /** @type {HTMLDialogElement} */ ($("#cutter"));
const wordCutter = new Intl.Segmenter(undefined, { granularity: "word" });

/** What the dialog shows, and what its button does with the selection. */
let cutting = { start: 0, paragraph: 0, finish: (/** @type {Span} */ _selected) => /** @type {unknown} */ (null) };

/** A span widened to whole words, so that a slip of the mouse cuts none. @param {Span} span @returns {Span} */
function widened([start, end]) {
  /** @param {number} offset @returns {Span} */
  function wordAround(offset) {
    const paragraph = paragraphs()[paragraphAt(offset)];
    const before = textAt(paragraph.start, offset);
    const word = wordCutter.segment(textAt(paragraph.start, paragraph.end)).containing(before.length);
    const inside = word?.isWordLike ? [...before.slice(word.index)].length : 0;
    return word && inside ? [offset - inside, offset - inside + [...word.segment].length] : [offset, offset];
  }
  return [wordAround(start)[0], start === end ? end : wordAround(end)[1]];
}

/** The words that are selected in the text. @returns {Span | null} */
function selection() {
  const selected = getSelection();
  if (!selected || selected.isCollapsed) return null;
  const range = selected.getRangeAt(0);
  const pieces = $$("#text [data-at]").filter((piece) => range.intersectsNode(piece));
  if (!pieces.length) return null;
  /** @param {HTMLElement} piece @param {Node} node @param {number} index @param {number | undefined} otherwise */
  const offset = (piece, node, index, otherwise) =>
    Number(piece.dataset.at) + [...piece.textContent.slice(0, node === piece.firstChild ? index : otherwise)].length;
  const last = pieces[pieces.length - 1];
  return [
    offset(pieces[0], range.startContainer, range.startOffset, 0),
    offset(last, range.endContainer, range.endOffset, undefined),
  ];
}

/** @param {Span} span */
function present([start, end]) {
  cutting.start = start;
  field("#cut").value = displayable(textAt(start, end)).replace(/[\r\n]/g, " ");
  field("#cut").setSelectionRange(0, 0);
  field("#cut").focus();
}

/** @param {number} paragraph */
function turnTo(paragraph) {
  const wanted = paragraphs()[paragraph];
  if (!wanted) return;
  cutting.paragraph = paragraph;
  present([wanted.start, wanted.end]);
}

/** @param {"add" | "split"} task @param {(selected: Span) => unknown} finish */
function openCutter(task, finish) {
  cutting = { ...cutting, finish };
  dialog.className = task;
  announce("");
  dialog.showModal();
}

function finishCutting() {
  const { value, selectionStart, selectionEnd } = field("#cut");
  const [start, end] = [selectionStart, selectionEnd].map(
    (index) => cutting.start + [...value.slice(0, index ?? 0)].length,
  );
  if (!cutting.finish(widened([start, end]))) return;
  dialog.close();
  const passage = chosen();
  if (passage) goTo(passage);
}

/** @param {Span} span */
function addAt(span) {
  const patch = correct(() => addUnit(state.draft, state.map.passages, span));
  const made = patch && state.map.at.get(patch.add[0]);
  if (made) getSelection()?.removeAllRanges();
  if (made) goTo(made);
  return made;
}

export function askForUnit() {
  const selected = selection();
  if (selected) return addAt(widened(selected));
  const top = $("#bar").offsetHeight;
  const inSight = $$("#text p").findIndex((paragraph) => paragraph.getBoundingClientRect().bottom > top);
  openCutter("add", addAt);
  return turnTo(chosen() ? paragraphAt(chosen()?.start ?? 0) : Math.max(0, inSight));
}

/** @param {Passage} passage */
export function askForCut(passage) {
  openCutter("split", ([cut]) => correct((document) => splitUnit(document, passage, cut)));
  present(extent(passage.unit));
}

export function startCutter() {
  // A read-only field would show no cursor.
  $("#cut").addEventListener("beforeinput", (event) => event.preventDefault());
  $("#cut").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    finishCutting();
  });
  dialog.addEventListener("click", ({ target }) => {
    const { step, finish, cancel } = around(target, "button")?.dataset ?? {};
    if (step) turnTo(cutting.paragraph + Number(step));
    if (finish) finishCutting();
    if (cancel) dialog.close();
  });
}
