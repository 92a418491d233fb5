// The page's state: the corrections so far, what the reader has chosen, and who must be told of a change.

import { mapOf } from "./argument.js";
import { patched } from "./draft.js";
import { given, isProse, scheme } from "./given.js";
import { indexed, unique } from "./lists.js";
import { keepingPlace } from "./place.js";

/** The view that the page's plain address stands for. */
export const PLAIN = {
  chosen: "",
  group: "",
  hidden: "",
  least: 0,
  linked: false,
  query: "",
  clash: "",
  list: "claims",
};

/** @type {Draft[]} */
const drafts = [{ document: given.document, speech: given.speech, colours: new Map(given.colours) }];

export const state = {
  /** @type {View} */
  view: { ...PLAIN, mode: "read", linking: false, printing: false, skipped: [] },
  /** @type {Patch[]} */
  log: [],
  /** @type {Patch[]} */
  undone: [],
  draft: drafts[0],
  map: mapOf(given.document, scheme),
};

/**
 * A value that is worked out again only when one of `inputs` has changed.
 * @template T @param {() => unknown[]} inputs @param {() => T} compute @returns {() => T}
 */
export function derived(inputs, compute) {
  /** @type {{inputs: unknown[], value: T} | undefined} */
  let last;
  return () => {
    const now = inputs();
    if (!last || now.some((input, n) => input !== last?.inputs[n])) last = { inputs: now, value: compute() };
    return last.value;
  };
}

/** @type {(() => void)[]} */
const watchers = [];

/** Calls `draw` after each change to one of `inputs`. @param {() => unknown[]} inputs @param {() => void} draw */
export function watch(inputs, draw) {
  watchers.push(derived(inputs, draw));
}

/** @param {Partial<View>} changes */
export function update(changes = {}) {
  state.view = { ...state.view, ...changes };
  keepingPlace(() => {
    for (const watcher of watchers) watcher();
  });
}

/** Makes `log` the corrections so far. @param {Patch[]} log @param {Patch[]} undone */
export function setLog(log, undone = []) {
  const differs = log.findIndex((patch, n) => patch !== state.log[n]);
  drafts.length = (differs < 0 ? log.length : differs) + 1;
  for (const patch of log.slice(drafts.length - 1)) drafts.push(patched(drafts[drafts.length - 1], patch));
  const draft = drafts[log.length];
  Object.assign(state, { log, undone, draft, map: mapOf(draft.document, scheme) });
  update({ linking: false, group: groups().includes(state.view.group) ? state.view.group : "" });
}

/** What gives a passage its colour: the label in prose, the speaker in a dialogue. @param {Passage} passage */
export const groupOf = (passage) => (isProse ? passage.unit.label : passage.speaker) ?? "";

export const groups = derived(
  () => [state.map],
  () =>
    unique([...state.draft.speech.map(({ speaker }) => speaker ?? ""), ...state.map.passages.map(groupOf)]).filter(
      Boolean,
    ),
);

export const chosen = () => state.map.at.get(state.view.chosen);

/** @param {Passage} passage */
export const inGroup = (passage) => !state.view.group || groupOf(passage) === state.view.group;

/** @param {Relation} relation */
export const endsOf = (relation) => unique([...relation.sources, ...relation.targets]);

/** The relations that reach the threshold. */
export const sure = derived(
  () => [state.map, state.view.least],
  () => state.map.relations.filter(({ link }) => (link.confidence ?? 1) >= state.view.least / 100),
);

/** Those of them whose kind is ticked. A claim's tallies come from these, whoever is chosen. */
export const ticked = derived(
  () => [sure(), state.view.hidden],
  () => sure().filter(({ role }) => !state.view.hidden.split(",").includes(role)),
);

/** Those of them that touch the chosen speaker or label. */
export const shown = derived(
  () => [ticked(), state.view.group],
  () => ticked().filter((relation) => endsOf(relation).some(inGroup)),
);

export const shownAt = derived(
  () => [shown()],
  () => indexed(shown(), endsOf),
);

/** "accepted" or "added", under the id of each item that a person has reviewed. */
export const verdicts = derived(
  () => [state.draft],
  () => {
    const { accepted, added } = state.draft.document.corrections;
    return new Map([
      ...accepted.map((id) => /** @type {const} */ ([id, "accepted"])),
      ...added.map((id) => /** @type {const} */ ([id, "added"])),
    ]);
  },
);
