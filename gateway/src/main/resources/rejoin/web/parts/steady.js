import { h } from "preact";
import { useRef, useState } from "preact/hooks";

/** @import { ComponentChildren as Children } from "preact" */

/**
 * Keeps rows in their order while the pointer is over them, so that a click hits the row that was aimed at. New rows
 * wait at the end until it leaves.
 * @template T
 * @param {T[]} rows
 * @param {(row: T) => string | number} idOf
 * @param {(rows: T[]) => Children} show
 */
export const steady = (rows, idOf, show) => h(SteadyRows, { rows, idOf, show });

/** @param {{rows: any[], idOf: (row: any) => string | number, show: (rows: any[]) => Children}} props */
function SteadyRows({ rows, idOf, show }) {
  const [pointedAt, setPointedAt] = useState(false);
  const places = useRef(/** @type {Map<string | number, number>} */ (new Map()));
  /** @param {unknown} row */
  const placeOf = (row) => places.current.get(idOf(row)) ?? places.current.size;
  const shown = pointedAt ? rows.toSorted((a, b) => placeOf(a) - placeOf(b)) : rows;
  places.current = new Map(shown.map((row, place) => [idOf(row), place]));
  return h("div", { onPointerEnter: () => setPointedAt(true), onPointerLeave: () => setPointedAt(false) }, show(shown));
}
