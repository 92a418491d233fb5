// The reader's place: what is in sight, and keeping it there while the page changes.

import { $, $$, around } from "./dom.js";

/** The part of the window that neither the bar nor, on a narrow screen, the panel covers. */
function clearing() {
  const panel = $("#panel");
  const covers = getComputedStyle(panel).position === "fixed" && panel.offsetHeight;
  return {
    top: $("#bar").getBoundingClientRect().bottom,
    bottom: covers ? panel.getBoundingClientRect().top : innerHeight,
  };
}

/** Scrolls as little as will show `elements`, or the first if they do not fit together. @param {Element[]} elements */
export function reveal(elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect()).filter((box) => box.height);
  if (!boxes.length) return;
  const { top, bottom } = clearing();
  let [from, to] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  if (to - from > bottom - top - 48) [from, to] = [boxes[0].top, boxes[0].bottom];
  if (from < top + 24 || to > bottom - 8) scrollBy(0, from - top - Math.max(24, (bottom - top - (to - from)) / 3));
}

/** Scrolls the overview out of sight, so that the panel beside the text stands still. */
export function leaveOverview() {
  scrollBy(0, Math.max(0, $("#reading").getBoundingClientRect().top - $("#bar").offsetHeight));
}

/** Marks and paragraphs are made anew, so a place is kept as an offset into the text. */
function anchor() {
  const { top, bottom } = clearing();
  if ($("#reading").getBoundingClientRect().top > top + 1) return null;
  /** @param {Element} element */
  const inSight = (element) => {
    const box = element.getBoundingClientRect();
    return box.bottom > top && box.top < bottom;
  };
  const pieces = () =>
    $$("#text p")
      .filter(inSight)
      .flatMap((paragraph) => $$("[data-at]", paragraph));
  const piece = $$("mark.chosen").find(inSight) ?? pieces().find(inSight);
  return piece && { offset: Number(piece.dataset.at), y: piece.getBoundingClientRect().top };
}

/** @param {{offset: number, y: number}} place */
function restore({ offset, y }) {
  const paragraphs = $$("#text p:not([hidden])");
  const paragraph = paragraphs.find((own) => Number(own.dataset.end) > offset) ?? paragraphs.at(-1);
  const pieces = paragraph ? $$("[data-at]", paragraph) : [];
  const piece = pieces.findLast((own) => Number(own.dataset.at) <= offset) ?? pieces[0];
  const shift = piece ? piece.getBoundingClientRect().top - y : 0;
  if (Math.abs(shift) >= 1) scrollBy(0, shift);
}

/** Runs `change`, and then puts back the scroll and the focus. @param {() => void} change */
export function keepingPlace(change) {
  const [place, focused] = [anchor(), document.activeElement];
  const [name, region] = [around(focused, "[data-name]")?.dataset.name, around(focused, "#panel, .card")];
  change();
  if (place) restore(place);
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    ($$("[data-name]").find((element) => element.dataset.name === name) ?? region)?.focus({ preventScroll: true });
  }
}
