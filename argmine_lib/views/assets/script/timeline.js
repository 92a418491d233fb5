// What was discussed, and when: the sections on a line, each with its speakers' shares.

import { $, fill, h } from "./dom.js";
import { given } from "./given.js";
import { counted, indexed, sum } from "./lists.js";
import { goToOffset } from "./navigation.js";
import { colourOf, quoted, sign, who } from "./parts.js";
import { groups, shown, state, watch } from "./store.js";
import { clock, nameOf } from "./words.js";

/** @param {Section} section @param {number | null} offset */
export const holds = (section, offset) => offset !== null && section.start <= offset && offset < section.end;

/** @param {Section} section */
export const subjectOf = (section) => section.keywords.join(", ") || section.question || "The whole debate";

/** Each speaker's words, in the order in which the speakers first spoke. @param {Speech[]} speech */
function shares(speech) {
  const bySpeaker = indexed(speech, ({ speaker }) => [speaker ?? ""]);
  const total = sum(speech.map(({ words }) => words));
  return [...groups(), ""].flatMap((speaker) => {
    const words = sum((bySpeaker.get(speaker) ?? []).map((stretch) => stretch.words));
    return words ? [{ speaker, words, share: `${Math.round((100 * words) / total)}%` }] : [];
  });
}

/** @param {Section} section @param {number} n */
function drawSection(section, n) {
  const speech = state.draft.speech.filter(({ start }) => holds(section, start));
  const own = shares(speech);
  const first = state.map.passages.find(({ start }) => holds(section, start));
  const attacks = shown().filter(({ role, sources }) => role === "attack" && holds(section, sources[0].start)).length;
  const spoken = own.map(({ speaker, share }) => `${nameOf(speaker)} ${share}`).join(", ");
  const title = [`${n + 1}. ${subjectOf(section)}`, section.keywords.length && section.question, spoken]
    .filter(Boolean)
    .join("\n");
  const bar = () => own.map(({ speaker, words }) => h("i", { "--c": colourOf(speaker), "--size": words }));
  const click = () => goToOffset(section.start);
  const when =
    clock(speech[0].start_time).replace(/^00:(?=\d\d:)|^0(?=\d:\d\d:)/, "") || (first && `no. ${first.number}`);
  const stretch = { class: "stretch", tabindex: -1, title, click, "--size": sum(own.map(({ words }) => words)) };
  return [
    h(
      "button",
      stretch,
      h("span", { class: "shares" }, bar()),
      h("span", {}, h("b", {}, `${n + 1}`), " ", h("small", {}, when)),
    ),
    h(
      "button",
      { class: "subject", title, click },
      h("b", {}, `${n + 1}`),
      quoted(subjectOf(section)),
      attacks > 0 && h("small", { title: counted(attacks, "attack") }, sign("attack"), `${attacks}`),
      section.keywords.length > 0 && section.question && h("span", { class: "asked" }, quoted(section.question)),
      h("small", { class: "spoken" }, spoken),
    ),
  ];
}

function drawTimeline() {
  const drawn = given.sections.map(drawSection);
  $("#timeline").hidden = !drawn.length;
  $("#timeline").classList.toggle("many", drawn.length > 8);
  fill(
    $("#speakers"),
    shares(state.draft.speech).map(({ speaker, share }) => h("span", {}, who(speaker), ` ${share}`)),
  );
  fill(
    $("#line"),
    drawn.map(([stretch]) => stretch),
  );
  fill(
    $("#subjects"),
    drawn.map(([, subject]) => subject),
  );
}

export function startTimeline() {
  watch(() => [shown()], drawTimeline);
}
