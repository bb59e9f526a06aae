import { useLayoutEffect, useState } from "preact/hooks";

/**
 * A value that views follow.
 * @template T
 */
export class Store {
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  /** @param {(value: T) => void} watcher */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => {
      this.#watchers.delete(watcher);
    };
  }
}

/**
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => store.watch(setSeen), [store]);
  return store.value;
}
