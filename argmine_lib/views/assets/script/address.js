// The choice and the filters in the address's fragment, so that sharing, reloading and going back work.

import { chosen, groups, PLAIN, state } from "./store.js";

/** A notebook's frame has no address of its own. */
export const isFramed = location.protocol === "about:";

/** @param {Passage | undefined} passage */
function fragment(passage) {
  const { group, hidden, least, linked, query, clash, list, mode } = state.view;
  const values = {
    p: passage?.number,
    of: group,
    hide: hidden,
    min: least,
    linked: Number(linked),
    q: query,
    clash,
    list: list !== PLAIN.list && list,
    mode: mode !== "read" && mode,
  };
  return `#${new URLSearchParams(Object.entries(values).flatMap(([key, value]) => (value ? [[key, `${value}`]] : [])))}`;
}

/** The view that the address asks for. What makes no sense in it is left plain. @returns {Partial<View>} */
export function addressedView() {
  const values = new URLSearchParams(location.hash.slice(1));
  const mode = values.get("mode");
  return {
    chosen: state.map.passages.find(({ number }) => number === values.get("p"))?.unit.id ?? "",
    group: groups().find((group) => group === values.get("of")) ?? "",
    hidden: values.get("hide") ?? "",
    least: Math.min(100, Math.max(0, Math.round(Number(values.get("min"))) || 0)),
    linked: values.has("linked"),
    query: values.get("q") ?? "",
    clash: values.get("clash") ?? "",
    list: values.get("list") ?? PLAIN.list,
    mode: mode === "correct" || mode === "review" ? mode : "read",
  };
}

/** Starts a step that Back undoes. Call it before the view changes. */
export function newStep() {
  if (!isFramed) history.pushState(null, "", location.href);
}

export function writeAddress() {
  const wanted = fragment(chosen());
  if (!isFramed && wanted !== (location.hash || "#")) history.replaceState(null, "", wanted);
}
