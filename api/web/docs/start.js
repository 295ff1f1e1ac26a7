// Swagger UI, with a quicker way to open an operation, a search of them all, and examples that can be sent.

import { withRealIds } from "./examples.js";
import { idsFor } from "./ids.js";
import { expanded, partAt } from "./references.js";
import { searching } from "./search.js";
import { keepingToken, restoreToken, storedToken } from "./token.js";

/** @import { Operation } from "./swagger.js" */

/** Swagger UI calls it for each operation or schema that is opened. @param {object} api @param {string[]} path */
async function resolveSubtree(api, path) {
  const part = expanded(api, partAt(api, path));
  if (path[0] !== "paths") return { spec: part };
  const operation = /** @type {Operation} */ (part);
  return { spec: await withRealIds(operation, path[1], path[2], idsFor(storedToken(), operation.tags[0])) };
}

const ui = SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#docs",
  deepLinking: true,
  filter: true,
  // Every row in view is drawn again at each change, so the headings and the schemas start closed.
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  // With no validator, the page makes no request to any other host.
  validatorUrl: null,
  plugins: [() => ({ fn: { resolveSubtree } }), searching, keepingToken],
  onComplete() {
    restoreToken(ui);
    document.querySelector(".operation-filter-input")?.setAttribute("placeholder", "Search the operations");
  },
});
