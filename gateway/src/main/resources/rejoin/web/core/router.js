import { withQuery } from "./api.js";
import { Store } from "./store.js";

// Views are addressed after the #, which works alike under a hostname and under /g/{game}.

function read() {
  const [path = "", query = ""] = location.hash.slice(1).split("?");
  const [, view = "", id = ""] = path.split("/");
  // The id becomes part of an API path.
  return { path, view, id: id.replace(/[^\w-]/g, "_"), query: new URLSearchParams(query) };
}

export const route = new Store(read());

addEventListener("hashchange", () => route.set(read()));

/**
 * The address of this view with some parameters changed, from its first page.
 * @param {Record<string, string | number | null>} changes
 */
export function here(changes) {
  return withQuery(`#${route.value.path}`, { ...Object.fromEntries(route.value.query), after: null, ...changes });
}

/**
 * Changes parameters without adding to the history.
 * @param {Record<string, string | number | null>} changes
 */
export function refine(changes) {
  location.replace(here(changes));
  // The event comes later, and a second change before it would undo this one.
  route.set(read());
}
