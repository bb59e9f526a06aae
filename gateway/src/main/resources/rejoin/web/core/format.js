/** @import { Game, RankRange } from "./types.js" */

const NUMBERS = new Intl.NumberFormat();
const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const DAYS = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {number} value */
export const number = (value) => NUMBERS.format(value);

/** @param {string} instant */
export const time = (instant) => TIMES.format(new Date(instant));

/** @param {string} instant */
export const day = (instant) => DAYS.format(new Date(instant));

/** @param {Game} game */
export const isRanked = (game) => game.ranks.length > 1;

/**
 * Whom a room or a server admits, or null for everyone.
 * @param {Game} game
 * @param {RankRange} range
 */
export function admitted(game, { minRank, maxRank }) {
  const top = game.ranks.length - 1;
  const [low, high] = [minRank ?? 0, Math.min(maxRank ?? top, top)];
  if (low === 0) return high === top ? null : `Up to ${game.ranks[high]}`;
  return high === top ? `${game.ranks[low]} and up` : `${game.ranks[low]} to ${game.ranks[high]}`;
}
