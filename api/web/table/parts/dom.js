// Building and updating elements. A string only ever becomes a text node, so nobody's words are read as HTML.

/** @typedef {import("../types.js").Child} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * Makes an element's children like these, keeping the nodes that it can, and so the focus, open folds and
 * a click in progress. Siblings are matched by `data-key`, or else in order. Of handlers only `onclick` is
 * carried over, so forms stay outside what is patched.
 * @param {Element} element
 * @param {Child[]} children
 */
export function patch(element, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of element.childNodes) {
    if (!spare.get(kindOf(node))?.push(node)) spare.set(kindOf(node), [node]);
  }
  const wanted = nodes(children).map((next) => {
    const old = spare.get(kindOf(next))?.shift();
    return old ? updated(old, next) : next;
  });
  arrange(element, wanted);
}

/** Gives an element just these children, moving none that is in its place. @param {Element} element @param {Node[]} wanted */
export function arrange(element, wanted) {
  const kept = new Set(wanted);
  for (const node of [...element.childNodes]) if (!kept.has(node)) node.remove();
  wanted.forEach((node, index) => {
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  });
}

/** @param {Node} node */
function kindOf(node) {
  return `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
}

/** @param {Node} old @param {Node} next */
function updated(old, next) {
  if (!(old instanceof Element && next instanceof Element)) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && next instanceof HTMLElement) old.onclick = next.onclick;
  patch(old, [...next.childNodes]);
  return old;
}

/** One of the page's fixed parts. @param {"bar" | "offline" | "screen" | "notices"} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
