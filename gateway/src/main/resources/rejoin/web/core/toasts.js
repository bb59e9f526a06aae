import { Store } from "./store.js";

/** @typedef {{id: number, text: string}} Toast */

const SHOWN_MS = 10_000;
const MAX_SHOWN = 4;
let count = 0;

export const toasts = new Store(/** @type {Toast[]} */ ([]));

/** @param {string} text */
export function announce(text) {
  const id = ++count;
  toasts.set([...toasts.value, { id, text }].slice(-MAX_SHOWN));
  if (!document.hidden) setTimeout(() => dismiss(id), SHOWN_MS);
}

// Most news comes while the player is in the game, so its time starts when they look.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) for (const { id } of toasts.value) setTimeout(() => dismiss(id), SHOWN_MS);
});

/** @param {number} id */
export function dismiss(id) {
  toasts.set(toasts.value.filter((toast) => toast.id !== id));
}
