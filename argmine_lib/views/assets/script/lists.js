// Small helpers for lists and numbers.

/** @template T @param {Iterable<T>} items */
export const unique = (items) => [...new Set(items)];

/**
 * The items under each of their keys, in order.
 * @template T, Key
 * @param {Iterable<T>} items
 * @param {(item: T) => Key[]} keysOf
 */
export function indexed(items, keysOf) {
  /** @type {Map<Key, T[]>} */
  const found = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) if (!found.get(key)?.push(item)) found.set(key, [item]);
  }
  return found;
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Compares as Python compares tuples. @param {number[]} first @param {number[]} second */
export function lexically(first, second) {
  const at = first.findIndex((number, n) => number !== second[n]);
  return at < 0 || at >= second.length ? first.length - second.length : first[at] - second[at];
}

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Rounded down, so that what is marked 70% passes a threshold of 70%. @param {number | undefined} confidence */
export const percent = (confidence) => (confidence === undefined ? "" : `${Math.floor(100 * confidence + 1e-9)}%`);
