// The page's addresses. All but the service's own are fragments, which never reach a server.

/** Below whatever prefix the page was served at. */
export const SERVICE = new URL(".", location.href).href;

export const links = {
  campaign: "#/campaign",
  /** @param {string} id */
  world: (id) => `#/campaign/${id}`,
  /** @param {string} rules @param {string} [world] */
  setOut: (rules, world) => `#/set-out/${rules}${world ? `/${world}` : ""}`,
  /** @param {string} id */
  plan: (id) => `#/plan/${id}`,
  tables: "#/tables",
  newTable: "#/tables/new",
  /** @param {string} id */
  table: (id) => `#/tables/${id}`,
  /** @param {string} id */
  editTable: (id) => `#/tables/${id}/edit`,
  /** @param {string} id @param {number} [leg] */
  journey: (id, leg) => `#/journey/${id}${leg ? `/${leg}` : ""}`,
  /** @param {string} id @param {number} [leg] */
  timeline: (id, leg) => `#/timeline/${id}${leg ? `/${leg}` : ""}`,
  /** Never with a token: a browser's history keeps the link, and a code there is spent. @param {string} code */
  entry: (code) => `${SERVICE}#${new URLSearchParams({ code })}`,
};

/** The token or code of an entry link. A plugin's token is `lent`: the page does not keep it. @param {string} link */
export function secretIn(link) {
  const fragment = new URLSearchParams(link.split("#")[1]);
  return { token: fragment.get("token"), code: fragment.get("code"), lent: fragment.has("lent") };
}

/** Changes the address without a step in the history, and without opening it. @param {string} fragment */
export function rewrite(fragment) {
  history.replaceState(history.state, "", fragment);
}
