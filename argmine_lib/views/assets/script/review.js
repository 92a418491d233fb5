// Review mode: the items that nobody has decided on, least certain first.

import { h } from "./dom.js";
import { counted, percent } from "./lists.js";
import { bringIntoSight } from "./navigation.js";
import { entry, none, sign, tool } from "./parts.js";
import { derived, endsOf, inGroup, shown, state, update, verdicts } from "./store.js";
import { linkTools, unitTools } from "./tools.js";
import { caption, predicate } from "./words.js";

/** @typedef {{id: string, confidence: number, passages: Passage[], relation?: Relation}} Item */

/** The filters say what is reviewed. Units are left out as soon as a kind of link is unticked. @type {() => Item[]} */
const waiting = derived(
  () => [shown()],
  () => {
    const links = shown()
      .filter(({ implied }) => !implied)
      .map((relation) => ({
        id: relation.link.id,
        confidence: relation.link.confidence ?? 1,
        passages: endsOf(relation),
        relation,
      }));
    const units = (state.view.hidden ? [] : state.map.passages.filter(inGroup)).map((passage) => ({
      id: passage.unit.id,
      confidence: Math.min(...[passage.unit, ...passage.acts].map((item) => item.confidence ?? 1)),
      passages: [passage],
    }));
    return [...links, ...units].filter(({ id }) => !verdicts().has(id)).sort((a, b) => a.confidence - b.confidence);
  },
);

/** The item in hand. */
export const inReview = () =>
  state.view.mode === "review" ? waiting().find(({ id }) => !state.view.skipped.includes(id)) : undefined;

/** Chooses the item in hand and shows it in the text. */
export function followReview() {
  const item = inReview();
  if (!item) return;
  update({ chosen: item.passages[0].unit.id });
  bringIntoSight(item.passages);
}

/** @param {Item} item */
function proposal({ relation, passages: [passage], confidence }) {
  const sure = confidence < 1 && h("small", {}, percent(confidence));
  if (!relation) return [h("p", {}, "Is this a unit, with this label? ", sure), entry(passage)];
  const says = h("p", { class: `verb ${relation.role}` }, sign(relation.role), predicate(relation), sure);
  return [relation.sources.map((source) => entry(source)), says, relation.targets.map((target) => entry(target))];
}

/** The buttons come first, so that they stay under the pointer from one item to the next. */
export function reviewCard() {
  const [item, { skipped }] = [inReview(), state.view];
  const steps = h(
    "div",
    { class: "tools" },
    h("h2", {}, `${counted(waiting().length, "item")} left`),
    skipped.length > 0 && tool("Back", "back", "K", () => update({ skipped: skipped.slice(0, -1) })),
    item && tool("Skip", "skip", "J", () => update({ skipped: [...skipped, item.id] })),
  );
  if (!item)
    return h(
      "section",
      { id: "review" },
      steps,
      none(waiting().length ? "The rest were skipped." : "Everything has been reviewed."),
    );
  const tools = item.relation ? linkTools(item.relation, "review") : unitTools(item.passages[0], "review", "X");
  const label = item.relation ? caption(item.relation) : `Passage ${item.passages[0].number}`;
  return h(
    "section",
    { id: "review", class: "keyed", "aria-label": label },
    steps,
    tools,
    h("div", { "aria-live": "polite" }, proposal(item)),
  );
}
