import { call } from "./api.js";
import { invalidate } from "./load.js";
import { Store } from "./store.js";

/** @import { Member } from "./types.js" */
/** @typedef {{key: number, room: string, from: Member, text: string}} Line */

const MAX_LINES = 200;
const RETRY_MS = 2000;
let count = 0;

/** The room that this page has entered. */
export const room = new Store(/** @type {string | null} */ (null));
export const lines = new Store(/** @type {Line[]} */ ([]));

/** Counts the player's moves, so that the late answer to one cannot undo the next. */
let moves = 0;

/** @param {string} id */
export const enter = (id) => move("PUT", id, id);

export const leave = () => move("DELETE", room.value, null);

/**
 * @param {string} method
 * @param {string | null} id
 * @param {string | null} then where the page is afterwards
 */
async function move(method, id, then) {
  const turn = ++moves;
  await call(method, `/v1/rooms/${id}/members/me`);
  if (turn === moves) room.set(then);
  invalidate("/v1/rooms");
}

/** After the service has lost its live state. An outage keeps the chat open, with whatever is being typed there. */
export async function enterAgain() {
  if (!room.value) return;
  const turn = moves + 1;
  await enter(room.value).catch((problem) => {
    if (problem.passing) setTimeout(() => turn === moves && enterAgain(), RETRY_MS);
    else if (turn === moves) room.set(null);
  });
}

/** @param {Omit<Line, "key">} line */
export function hear(line) {
  lines.set([...lines.value, { ...line, key: ++count }].slice(-MAX_LINES));
}

export function forget() {
  moves++;
  room.set(null);
  lines.set([]);
}
