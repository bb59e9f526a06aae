/** What the browser would not store. Null stands for a removal. @type {Map<string, string | null>} */
const unstored = new Map();

/** A browser that blocks site data throws at the mere mention of `localStorage`. @param {string} key */
export function recall(key) {
  if (unstored.has(key)) return unstored.get(key) ?? null;
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null removes it
 * @returns {boolean} whether it will outlast this page
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}
