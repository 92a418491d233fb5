// The panel beside the text: the chosen passage with its relations. It changes on a choice, never on a pointing.

import { $, fill, h } from "./dom.js";
import { isProse } from "./given.js";
import { certainty, certaintyOf, entry, leadingTo, none, quoted, sign, who } from "./parts.js";
import { reviewCard } from "./review.js";
import { chosen, endsOf, groupOf, groups, shown, shownAt, state, update, watch } from "./store.js";
import { linkForm, linkTools, speakerFields, unitTools } from "./tools.js";
import { caption, clock } from "./words.js";

const isCorrecting = () => state.view.mode !== "read";

/** @param {Link["kind"]} kind @param {"sources" | "targets"} side @param {string | undefined} id */
const linksAt = (kind, side, id) =>
  state.draft.document.links.filter((link) => link.kind === kind && id !== undefined && link[side].includes(id));

/** @param {Passage[]} passages */
const references = (passages) => passages.map((passage) => [" ", h("a", leadingTo(passage), passage.number)]);

/** Its speech acts, its attributes, and what it responds to if that is not just the passage before. @param {Passage} passage */
function facts(passage) {
  const { passages, at } = state.map;
  /** @param {string[]} ids */
  const others = (ids) => ids.flatMap((id) => at.get(id) ?? []).filter((other) => other !== passage);
  const arrivals = linksAt("transition", "targets", passage.said?.id);
  const responses = arrivals
    .flatMap(({ id }) => linksAt("act", "sources", id))
    .filter((act) => others(act.targets).length);
  const distant = others(arrivals.flatMap(({ sources }) => sources)).filter(
    (other) => other !== passages[passages.indexOf(passage) - 1],
  );
  return h(
    "ul",
    { class: "facts" },
    [...passage.acts, ...responses].map((act) =>
      h("li", {}, act.label, references(others(act.targets)), " ", h("small", {}, certainty(act))),
    ),
    Object.entries(passage.statement?.attributes ?? {}).map(([name, value]) => h("li", {}, `${name}: ${value}`)),
    distant.length > 0 && h("li", {}, "Responds to", references(distant)),
  );
}

/** @param {Relation} relation @param {Passage} passage @param {number} n */
function relationRow(relation, passage, n) {
  const force = linksAt("act", "targets", relation.link.id)[0]?.label;
  const about = h("small", {}, [certaintyOf(relation), force].filter(Boolean).join(" · "));
  return h(
    "li",
    { class: "relation keyed" },
    h("p", { class: `verb ${relation.role}` }, sign(relation.role), caption(relation), about),
    endsOf(relation).map((end) => end !== passage && entry(end)),
    isCorrecting() && linkTools(relation, `link ${passage.number} ${n}`),
  );
}

/** @param {Passage} passage */
function details(passage) {
  const { number, unit, statement, time } = passage;
  const relations = shownAt().get(passage) ?? [];
  const filtered =
    state.map.relations.filter((relation) => endsOf(relation).includes(passage)).length - relations.length;
  const close = h(
    "button",
    { class: "close", "aria-label": "Close", click: () => update({ chosen: "", linking: false }) },
    "✕",
  );
  const about = h("small", {}, [clock(time), certainty(unit)].filter(Boolean).join(" · "));
  const meant =
    statement &&
    statement.text !== unit.text &&
    h("p", { class: "meant" }, h("small", {}, "Proposition "), quoted(statement.text));
  return [
    h(
      "section",
      { id: "passage", class: "keyed" },
      h("h3", {}, h("a", leadingTo(passage), number), groupOf(passage) && who(groupOf(passage)), about, close),
      h("blockquote", {}, quoted(unit.text)),
      meant,
      facts(passage),
      isCorrecting() && [unitTools(passage, "unit", "Delete"), linkForm()],
    ),
    h(
      "ol",
      {},
      relations.map((relation, n) => relationRow(relation, passage, n)),
    ),
    filtered > 0 ? none(`The filters hide ${filtered} of its links.`) : !relations.length && none("It has no links."),
  ];
}

function drawPanel() {
  const [passage, { mode }] = [chosen(), state.view];
  const isRenaming = mode === "correct" && !isProse && groups().length > 0;
  const content = [mode === "review" && reviewCard(), passage ? details(passage) : isRenaming && speakerFields()];
  fill($("#details"), content);
  $("#help").hidden = Boolean(passage) || mode === "review";
  document.body.classList.toggle("detailed", content.some(Boolean));
}

export function startPanel() {
  watch(() => [shown(), chosen(), state.view.mode, state.view.linking, state.view.skipped], drawPanel);
  watch(
    () => [state.view.chosen],
    () => $("#panel").scrollTo(0, 0),
  );
}
