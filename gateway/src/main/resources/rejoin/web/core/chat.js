import { call } from "./api.js";
import { invalidate } from "./load.js";
import { Store } from "./store.js";

/** @import { Member } from "./types.js" */
/** @typedef {{key: number, room: string, from: Member, text: string}} Line */

const MAX_LINES = 200;
let count = 0;

/** The room that this page has entered. */
export const room = new Store(/** @type {string | null} */ (null));
export const lines = new Store(/** @type {Line[]} */ ([]));

/** @param {string} id */
export async function enter(id) {
  await call("PUT", `/v1/rooms/${id}/members/me`);
  room.set(id);
  invalidate("/v1/rooms");
}

export async function leave() {
  await call("DELETE", `/v1/rooms/${room.value}/members/me`);
  room.set(null);
  invalidate("/v1/rooms");
}

/** After the service has lost its live state. */
export async function enterAgain() {
  if (room.value) await enter(room.value).catch(() => room.set(null));
}

/** @param {Omit<Line, "key">} line */
export function hear(line) {
  lines.set([...lines.value, { ...line, key: ++count }].slice(-MAX_LINES));
}

export function forget() {
  room.set(null);
  lines.set([]);
}
