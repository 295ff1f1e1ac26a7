// The token lasts as long as the tab. Swagger UI's `persistAuthorization` would leave it in `localStorage`.

/** @import { System } from "./swagger.js" */

const SCHEME = "token";
const KEY = "cairnway.docs.token";

export function storedToken() {
  return sessionStorage.getItem(KEY) ?? "";
}

/** @param {System} system */
export function restoreToken(system) {
  if (storedToken()) system.preauthorizeApiKey(SCHEME, storedToken());
}

/** A plugin of Swagger UI's. */
export function keepingToken() {
  /** @param {(payload: unknown) => void} action @param {System} system */
  const andStore = (action, system) => (/** @type {unknown} */ payload) => {
    action(payload);
    const token = system.authSelectors.authorized().getIn([SCHEME, "value"])?.trim() ?? "";
    if (token === storedToken()) return;
    if (token) sessionStorage.setItem(KEY, token);
    else sessionStorage.removeItem(KEY);
    // The examples that are open have the last token's ids.
    system.specActions.invalidateResolvedSubtreeCache();
  };
  return { statePlugins: { auth: { wrapActions: { authorize: andStore, logout: andStore } } } };
}
