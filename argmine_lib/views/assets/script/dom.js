// Making and finding elements. Strings only ever become text nodes or attribute values, so users' words stay inert.

/**
 * `text` with a stand-in of the same length for each control character and direction override.
 * @param {string} text
 */
export function displayable(text) {
  return text
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "\u2060")
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}]/gu, (control) => (/\s/.test(control) ? " " : "\ufffd"));
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    return child ? [typeof child === "string" ? displayable(child) : child] : [];
  });
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const node of nodes(children)) fragment.append(node);
  element.replaceChildren(fragment);
}

/**
 * An element. A function is a listener, a name such as `--c` is a style, and `false` or `null` leaves an attribute out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : displayable(String(value)));
  }
  for (const node of nodes(children)) element.append(node);
  return element;
}

/** An element that the template holds. @param {string} selector */
export const $ = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** A field that the template holds. @param {string} selector */
export const field = (selector) => /** @type {HTMLInputElement} */ ($(selector));

/** @param {string} selector @param {ParentNode} within */
export const $$ = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {EventTarget | null} target @param {string} selector */
export const around = (target, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);
