// The editor's bar, its modes and its keys.

import { redo, undo } from "./correcting.js";
import { askForUnit } from "./cutter.js";
import { $, $$, around, field } from "./dom.js";
import { save } from "./keeping.js";
import { elementsOf } from "./marking.js";
import { goTo, passagesAt } from "./navigation.js";
import { leaveOverview } from "./place.js";
import { followReview, inReview } from "./review.js";
import { chosen, state, update, watch } from "./store.js";
import { linkTo } from "./tools.js";

function drawEditor() {
  const { mode, linking } = state.view;
  document.body.dataset.mode = mode;
  document.body.classList.toggle("picking", linking);
  $("#editor").hidden = mode === "read";
  $("#correct").ariaPressed = `${mode !== "read"}`;
  $("#start-review").ariaPressed = `${mode === "review"}`;
  field("#undo").disabled = !state.log.length;
  field("#redo").disabled = !state.undone.length;
}

function toggleEditor() {
  update({ mode: state.view.mode === "read" ? "correct" : "read", linking: false });
  if (state.view.mode === "correct") leaveOverview();
  if (!chosen()) $$('.tag[tabindex="0"]')[0]?.focus({ preventScroll: true });
}

/** Esc first ends a link that was begun, then lets go of the passage. */
function letGo() {
  const passage = chosen();
  if (state.view.linking && passage) {
    update({ linking: false });
    goTo(passage);
  } else if (passage) {
    update({ chosen: "" });
    elementsOf(passage)
      .find((element) => element.matches(".tag"))
      ?.focus({ preventScroll: true });
  }
}

/** A key presses the button that shows it: in the link that has the focus, or else in the panel's first card or the bar. @param {KeyboardEvent} event */
function buttonFor({ key, target }) {
  const scope = around(target, ".keyed") ?? $$("#details .keyed")[0];
  const buttons = [scope, $("#passage .tools:last-child"), $("#review .tools"), $("#bar")].flatMap((own) =>
    own ? $$("[aria-keyshortcuts]", own) : [],
  );
  return buttons.find(
    (button) => button.offsetParent && button.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase(),
  );
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor(event) {
  const key = event.key.toLowerCase();
  if (around(event.target, "dialog") || event.altKey) return undefined;
  if (key === "escape" && !around(event.target, "#search")) return letGo;
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && key === "s" && state.view.mode !== "read") return save;
  if (around(event.target, "select, input:not([type=checkbox], [type=range])")) return undefined;
  if (isCommand)
    return state.view.mode === "read"
      ? undefined
      : new Map([
          ["z", event.shiftKey ? redo : undo],
          ["y", redo],
        ]).get(key);
  if (key === "/") return () => field("#search").select();
  const button = event.repeat ? undefined : buttonFor(event);
  return button && (() => button.click());
}

export function startEditor() {
  watch(() => [state.view.mode, state.view.linking, state.log], drawEditor);
  // Choosing the item changes the view again, which must wait until this change has been drawn.
  watch(
    () => [inReview()?.id],
    () => queueMicrotask(followReview),
  );
  const clicks = {
    "#correct": toggleEditor,
    "#start-review": () => update({ mode: state.view.mode === "review" ? "correct" : "review", skipped: [] }),
    "#add-unit": askForUnit,
    "#rename": () => {
      update({ mode: "correct", chosen: "" });
      $$(".names input")[0]?.focus();
    },
    "#undo": undo,
    "#redo": redo,
    "#save": save,
  };
  for (const [selector, action] of Object.entries(clicks)) $(selector).addEventListener("click", () => action());
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });
  $("main").addEventListener("click", (event) => {
    const [target] = passagesAt(event.target);
    if (!state.view.linking || !target) return;
    event.preventDefault();
    linkTo(target);
  });
}
