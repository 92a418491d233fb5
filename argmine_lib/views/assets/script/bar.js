// The line of counts, and the bar of filters.

import { newStep } from "./address.js";
import { $, field, fill, h } from "./dom.js";
import { given, isProse } from "./given.js";
import { counted, indexed } from "./lists.js";
import { sign } from "./parts.js";
import { keepingPlace } from "./place.js";
import { endsOf, groups, inGroup, shown, state, sure, update, watch } from "./store.js";
import { nounOf, ROLES } from "./words.js";

export const NO_FILTERS = { group: "", hidden: "", least: 0, linked: false };

/** It follows `views.summary`. */
function drawCounts() {
  const { passages, relations, undrawn } = state.map;
  const locutions = passages.filter(({ unit }) => unit.kind === "locution").length;
  const statements = passages.filter(({ statement }) => statement).length;
  const voices = [...state.draft.speech, ...passages.filter(({ said }) => said)];
  const speakers = new Set(voices.flatMap(({ speaker }) => speaker || [])).size;
  const noun = given.document.kind === "prose" ? "component" : "proposition";
  const size =
    locutions || (speakers && !statements) ? counted(locutions, "locution") : statements && counted(statements, noun);
  const kinds = indexed(relations, ({ role }) => [role]);
  const links = ROLES.filter((role) => kinds.has(role)).map((role) =>
    counted(kinds.get(role)?.length ?? 0, nounOf(role)),
  );
  const [asked, asides] = [passages.filter(({ asks }) => asks.length).length, given.document.asides.length];
  const isUnread = locutions && !statements;
  const line = [
    speakers ? `${size} by ${counted(speakers, "speaker")}` : size,
    links.join(", ") || (isUnread ? "no map yet" : "no argument found"),
    asked && counted(asked, "question"),
    asides && counted(asides, "aside"),
  ];
  $("#counts").textContent = line.filter(Boolean).join("; ");
  $("#undrawn").textContent = undrawn ? `Not drawn, for want of an end to show: ${counted(undrawn, "relation")}.` : "";
  $("#unread").hidden = !isUnread || relations.length > 0;
  $("#unargued").hidden = Boolean(isUnread) || relations.length > 0;
  document.body.classList.toggle("unmapped", !statements && !relations.length);
}

/** @param {Role} role */
function toggle(role) {
  const hidden = state.view.hidden.split(",");
  newStep();
  update({ hidden: ROLES.filter((other) => hidden.includes(other) !== (other === role)).join(",") });
}

function drawFilters() {
  const { group, hidden, least, linked } = state.view;
  const { relations } = state.map;
  const counts = indexed(sure(), (relation) => (endsOf(relation).some(inGroup) ? [relation.role] : []));
  const chips = ROLES.filter((role) => relations.some((relation) => relation.role === role)).map((role) => {
    const box = {
      type: "checkbox",
      "data-name": role,
      checked: !hidden.split(",").includes(role),
      change: () => toggle(role),
    };
    return h(
      "label",
      {},
      h("input", box),
      sign(role),
      `${nounOf(role)}s `,
      h("small", {}, `${counts.get(role)?.length ?? 0}`),
    );
  });
  fill($("#kinds"), chips);
  field("#group").value = group ? `${groups().indexOf(group)}` : "";
  field("#confidence").value = `${least}`;
  field("#linked").checked = linked;
  $("#least").textContent = `${least}%`;
  $("#confidence-filter").hidden = relations.every(({ link }) => (link.confidence ?? 1) === 1);
  $("#linked-filter").hidden = isProse || !relations.length;
  document.body.classList.toggle("filtered", Boolean(group || hidden || least || linked));
}

function drawGroups() {
  fill(
    $("#group"),
    h("option", { value: "" }, "All"),
    groups().map((group, n) => h("option", { value: n }, group)),
  );
  $("#group-filter").hidden = !groups().length;
}

/** @param {string} selector @param {string} event @param {(input: HTMLInputElement) => Partial<View>} changes */
function onFilter(selector, event, changes) {
  $(selector).addEventListener(event, () => {
    newStep();
    update(changes(field(selector)));
  });
}

export function startBar() {
  watch(() => [state.map], drawCounts);
  watch(() => [groups()], drawGroups);
  watch(() => [shown(), state.view.linked], drawFilters);
  onFilter("#group", "change", ({ value }) => ({ group: value && groups()[Number(value)] }));
  onFilter("#linked", "change", ({ checked }) => ({ linked: checked }));
  onFilter("#clear", "click", () => NO_FILTERS);
  $("#confidence").addEventListener("input", () => {
    if (!state.view.least) newStep();
    update({ least: Number(field("#confidence").value) });
  });
  $("#unfold").addEventListener("click", () => {
    keepingPlace(() => {
      $("#unfold").ariaExpanded = `${$("#bar").classList.toggle("unfolded")}`;
    });
  });
  $("#to-overview").addEventListener("click", () => {
    newStep();
    scrollTo(0, 0);
  });
  const measure = () => document.documentElement.style.setProperty("--bar", `${$("#bar").offsetHeight}px`);
  new ResizeObserver(measure).observe($("#bar"));
}
