// What the browser keeps for the page, as JSON. In a frame that is denied storage, it lasts until a reload.

const PREFIX = `cairnway ${location.pathname} `;

/** Until the tab closes. */
export const tabStore = store(() => sessionStorage);
/** Shared by all tabs. */
export const browserStore = store(() => localStorage);

/** @param {() => Storage} open */
function store(open) {
  /** @type {Record<string, string>} */
  let items = {};
  try {
    items = open();
  } catch {}
  return {
    /** @template T @param {string} name @returns {T | undefined} */
    get: (name) => (PREFIX + name in items ? JSON.parse(items[PREFIX + name]) : undefined),
    /** @param {string} name @param {unknown} value */
    set: (name, value) => void (items[PREFIX + name] = JSON.stringify(value)),
    /** @param {string} name */
    remove: (name) => void delete items[PREFIX + name],
    /** @param {string} start How their names begin. */
    removeAll(start) {
      for (const name of Object.keys(items)) if (name.startsWith(PREFIX + start)) delete items[name];
    },
  };
}
