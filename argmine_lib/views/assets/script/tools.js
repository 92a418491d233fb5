// The buttons that correct a link, a unit or a speaker.

import { rolesIn } from "./argument.js";
import { announce, correct } from "./correcting.js";
import { askForCut } from "./cutter.js";
import { $, field, h } from "./dom.js";
import { isProse, scheme } from "./given.js";
import { acceptLink, addLink, isReversible, rejectLink, relabelLink, reverseLink } from "./link-edits.js";
import { numbered } from "./marking.js";
import { goTo } from "./navigation.js";
import { colourOf, tool } from "./parts.js";
import { chosen, derived, groups, state, update } from "./store.js";
import { acceptUnit, beside, mergeUnits, relabelUnit, removeUnit, renameSpeaker } from "./unit-edits.js";
import { verbOf } from "./words.js";

const roleOf = derived(
  () => [state.draft],
  () => rolesIn(state.draft.document, scheme),
);

/** @param {Child[]} tools */
const toolRow = (...tools) => h("div", { class: "tools" }, tools);

/** @param {number} n */
const digit = (n) => (n < 9 ? `${n + 1}` : "");

/** @param {Relation} relation @param {string} name */
export function linkTools(relation, name) {
  /** @param {(document: Analysis, relation: Relation) => Patch} edit */
  const apply = (edit) => () => correct((document) => edit(document, relation));
  const labels = (relation.implied ? ["For", "Against"] : scheme.relations).map((label, n) => {
    const relabel = () => correct((document) => relabelLink(document, relation, label));
    const verb = verbOf(label, roleOf()({ ...relation.link, label }));
    return tool(verb, `${name} label ${n}`, digit(n), relabel, label === relation.link.label);
  });
  return [
    toolRow(
      tool("Accept", `${name} accept`, "A", apply(acceptLink)),
      tool("Reject", `${name} reject`, "X", apply(rejectLink)),
      isReversible(relation) && tool("Reverse", `${name} reverse`, "V", apply(reverseLink)),
    ),
    toolRow(labels),
  ];
}

/** @param {Passage} passage @param {string} name @param {string} removeKey */
export function unitTools(passage, name, removeKey) {
  const { passages } = state.map;
  const [next, current] = [beside(passages, passage, 1), passage.said ? passage.acts[0]?.label : passage.unit.label];
  const labels = (isProse || passage.said ? scheme.units : []).map((label, n) => {
    const relabel = () => correct((document) => relabelUnit(document, passage, label));
    return tool(label, `${name} label ${n}`, digit(n), relabel, label === current);
  });
  return [
    toolRow(
      tool("Accept", `${name} accept`, "A", () => correct((document) => acceptUnit(document, passage))),
      tool("Remove", `${name} remove`, removeKey, () => correct((document) => removeUnit(document, passages, passage))),
      passage.unit.spans.length > 0 && tool("Split…", `${name} split`, "S", () => askForCut(passage)),
      next?.speaker === passage.speaker &&
        tool(`Merge with ${next.number}`, `${name} merge`, "M", () =>
          correct((document) => mergeUnits(document, passage, next)),
        ),
    ),
    toolRow(labels),
  ];
}

/** Ends the link that was started at the chosen passage. @param {Passage | undefined} target */
export function linkTo(target) {
  const [source, label] = [chosen(), scheme.relations[Number(field("#link-label").value)]];
  if (!source || !target) return announce("No passage has that number.", true);
  const id = source.unit.id;
  const linked =
    correct((document) => addLink(document, state.map.relations, source, label, target)) && state.map.at.get(id);
  if (linked) goTo(linked);
}

export function linkForm() {
  if (!state.view.linking) {
    return toolRow(
      tool("Add a link…", "link", "L", () => {
        update({ linking: true });
        $("#link-label").focus();
      }),
    );
  }
  const finish = () => linkTo(numbered(field("#link-target").value.trim().toUpperCase()));
  const options = scheme.relations.map((label, n) =>
    h("option", { value: n }, label === "rephrase" && !isProse ? "answers or rephrases" : verbOf(label, "other")),
  );
  const keydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    finish();
  };
  return h(
    "div",
    { class: "linking" },
    toolRow(
      h("b", {}, chosen()?.number),
      h("select", { id: "link-label", "aria-label": "Relation" }, options),
      h("input", {
        id: "link-target",
        "aria-label": "Number of the passage",
        placeholder: "no.",
        autocomplete: "off",
        keydown,
      }),
      tool("Add", "link add", "", finish),
    ),
    h("small", {}, "Click the other passage, or type its number. Esc cancels."),
  );
}

/** A field for each speaker's name. */
export function speakerFields() {
  const fields = groups().map((speaker, n) => {
    const change = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      // The panel is drawn anew, which must wait until the focus has moved on.
      setTimeout(() => correct((document) => renameSpeaker(document, speaker, target.value)));
    };
    const attributes = {
      value: speaker,
      list: "names",
      dir: "auto",
      "aria-label": `Name of ${speaker}`,
      "data-name": `speaker ${n}`,
    };
    return h("div", { class: "who", "--c": colourOf(speaker) }, h("input", { ...attributes, change }));
  });
  const names = h(
    "datalist",
    { id: "names" },
    groups().map((speaker) => h("option", { value: speaker })),
  );
  return h(
    "section",
    { class: "names" },
    h("h2", {}, "Speakers"),
    h("p", {}, "Rename one here. To merge two, give them one name."),
    fields,
    names,
  );
}
