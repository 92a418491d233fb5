// Between speakers: who attacked whom, and which questions were answered.

import { clashes, questions } from "./answers.js";
import { $, around, fill, h } from "./dom.js";
import { given } from "./given.js";
import { counted, unique } from "./lists.js";
import { certaintyOf, entry, none, sign, who } from "./parts.js";
import { inGroup, shown, state, sure, update, watch } from "./store.js";
import { holds, subjectOf } from "./timeline.js";
import { clock, nameOf } from "./words.js";

/** @param {Clash} clash */
const keyOf = (clash) => `${nameOf(clash.attacker)}>${nameOf(clash.attacked)}`;

/** @param {Clash[]} found @param {Clash} open */
function matrix(found, open) {
  const names = unique(found.flatMap((clash) => [clash.attacker, clash.attacked]));
  const rows = names.filter((name) => found.some((clash) => clash.attacker === name));
  const columns = names.filter((name) => found.some((clash) => clash.attacked === name));
  const most = Math.max(...found.map((clash) => clash.attacks.length));
  /** @param {string | null} attacker @param {string | null} attacked */
  function cell(attacker, attacked) {
    const clash = found.find((own) => own.attacker === attacker && own.attacked === attacked);
    if (!clash) return h("td", {}, "·");
    const attributes = {
      "--heat": `${10 + (40 * clash.attacks.length) / most}%`,
      "data-name": keyOf(clash),
      "aria-pressed": `${clash === open}`,
      "aria-label": `${nameOf(attacker)} against ${nameOf(attacked)}: ${counted(clash.attacks.length, "attack")}`,
      click: () => update({ clash: keyOf(clash) }),
    };
    return h("td", {}, h("button", attributes, `${clash.attacks.length}`));
  }
  const head = h(
    "tr",
    {},
    h("td", {}, h("small", {}, "row attacks column")),
    columns.map((name) => h("th", { scope: "col" }, who(name))),
  );
  const body = rows.map((name) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, who(name)),
      columns.map((other) => cell(name, other)),
    ),
  );
  return h("div", { class: columns.length > 4 ? "matrix crowd" : "matrix" }, h("table", {}, head, body));
}

/** @param {[Relation, Passage]} attack */
function drawAttack([relation, target]) {
  const section = given.sections.find((own) => own.keywords.length && holds(own, target.start));
  const objections = relation.sources.map((source) =>
    h("li", {}, sign("attack"), entry(source, h("small", {}, certaintyOf(relation)))),
  );
  const about = section && h("small", { class: "about" }, `on ${subjectOf(section)}`);
  return h("div", { class: "exchange" }, entry(target, about), h("ol", { class: "tree" }, objections));
}

function drawClashes() {
  const found = clashes(shown());
  const open = found.find((clash) => keyOf(clash) === state.view.clash) ?? found[0];
  const lists = found
    .filter((clash) => clash === open || state.view.printing)
    .map((clash) => {
      const heading = h(
        "h3",
        {},
        who(clash.attacker),
        " against ",
        clash.attacker === clash.attacked ? "their own words" : who(clash.attacked),
      );
      return [heading, clash.attacks.map(drawAttack)];
    });
  const scrolled = around(document.activeElement, ".matrix");
  const position = { left: scrolled?.scrollLeft, top: scrolled?.scrollTop };
  fill($("#clashes .body"), open ? [matrix(found, open), lists] : none("No attack was found."));
  if (scrolled) document.querySelector(".matrix")?.scrollTo(position);
}

function drawQuestions() {
  const found = questions(state.map.passages, sure()).filter(({ question, answers }) =>
    [question, ...answers].some(inGroup),
  );
  const items = found.map(({ question, answers }) => {
    const replies = answers.map((answer) => h("li", {}, sign("answer"), entry(answer)));
    const about = [
      h("small", {}, clock(question.time)),
      !answers.length && h("span", { class: "flag" }, "no answer found"),
    ];
    const attributes = { class: answers.length ? "exchange answered" : "exchange" };
    return h("div", attributes, entry(question, about), answers.length > 0 && h("ol", { class: "tree" }, replies));
  });
  $("#questions h2 small").textContent = `${found.length}`;
  $("#unanswered small").textContent = `${found.filter(({ answers }) => !answers.length).length}`;
  fill($("#questions .body"), items.length ? items : none("No question was found."));
}

export function startExchanges() {
  watch(() => [shown(), state.view.clash, state.view.printing], drawClashes);
  watch(() => [sure(), state.view.group], drawQuestions);
}
