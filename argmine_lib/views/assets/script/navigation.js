// Going to a passage, by a click, a key or an address.

import { addressedView, newStep, writeAddress } from "./address.js";
import { NO_FILTERS } from "./bar.js";
import { $, $$, around } from "./dom.js";
import { elementsOf, numbered } from "./marking.js";
import { leaveOverview, reveal } from "./place.js";
import { chosen, state, update, watch } from "./store.js";

/** @param {Passage} passage */
const inText = (passage) => elementsOf(passage).filter((element) => around(element, "#reading"));

/** @param {Passage} passage */
const isHidden = (passage) => inText(passage).some((element) => around(element, "[hidden]"));

/** Brings passages into sight, in the text and in the tree beside it. @param {Passage[]} passages */
export function bringIntoSight(passages) {
  const own = passages.flatMap(inText);
  const marks = own.filter((element) => !element.matches(".tag"));
  reveal(marks.length ? marks : own);
  if (state.view.mode !== "read") leaveOverview();
  const [card, pane] = [elementsOf(passages[0]).find((element) => around(element, "#claims")), $("#claims .body")];
  if (!card) return;
  const [box, frame] = [card.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > Math.min(frame.bottom, innerHeight))
    pane.scrollTop += box.top - frame.top - 60;
}

/** Chooses a passage and shows it, even if that takes lifting the filters. @param {Passage} passage */
export function goTo(passage) {
  update({ chosen: passage.unit.id, ...(isHidden(passage) && NO_FILTERS) });
  bringIntoSight([passage]);
  inText(passage)[0]?.focus({ preventScroll: true });
}

/** @param {number} offset */
export function goToOffset(offset) {
  newStep();
  const paragraph = $$("#text p:not([hidden])").find(({ dataset }) => Number(dataset.end) > offset);
  if (!paragraph) return;
  scrollBy(0, paragraph.getBoundingClientRect().top - $("#bar").offsetHeight - 56);
  $$(".tag", paragraph)[0]?.focus({ preventScroll: true });
}

/** The passages at an element, innermost first. @param {EventTarget | null} target */
export function passagesAt(target) {
  const { go, of } = around(target, "[data-go], [data-of]")?.dataset ?? {};
  return (go ?? of ?? "")
    .split(" ")
    .flatMap((number) => numbered(number) ?? [])
    .reverse();
}

/** Where marks overlap, each click chooses the next, and the last lets go. @param {MouseEvent} event */
function onClick(event) {
  const here = passagesAt(event.target);
  const isMark = around(event.target, "mark");
  if (!here.length || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  if (isMark && !getSelection()?.isCollapsed) return;
  event.preventDefault();
  newStep();
  const passage = isMark ? here[here.findIndex(({ unit }) => unit === chosen()?.unit) + 1] : here[0];
  if (passage) goTo(passage);
  else update({ chosen: "" });
}

/** @param {KeyboardEvent} event */
function onArrow(event) {
  if (!around(event.target, ".tag") || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const tags = $$("#text p:not([hidden]) .tag");
  const at = tags.findIndex((tag) => tag.matches(":focus"));
  const next = new Map([
    ["ArrowDown", at + 1],
    ["ArrowUp", at - 1],
    ["Home", 0],
    ["End", tags.length - 1],
  ]).get(event.key);
  if (next === undefined) return;
  event.preventDefault();
  for (const passage of passagesAt(tags[next])) goTo(passage);
}

/** Shows what the address asks for. */
export function followAddress() {
  update(addressedView());
  const passage = chosen();
  if (passage) bringIntoSight([passage]);
}

export function startNavigation() {
  watch(() => [state.view, state.map], writeAddress);
  addEventListener("popstate", followAddress);
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onArrow);
}
