// A long list, a page at a time, with a box to search it.

import { captioned } from "../forms/fields.js";
import { button } from "../parts/controls.js";
import { h } from "../parts/dom.js";

/** @typedef {{ search: string, page: number }} Place Where its reader is. It can outlast one list. */
/**
 * @template T
 * @typedef {object} Listing
 * @property {string} nouns
 * @property {number} size Of a page.
 * @property {(search: string) => T[]} find The search is in lower case.
 * @property {(items: T[]) => void} show
 * @property {() => boolean} [mayLeave] Whether the page on show may be put away.
 */

/** @template T @param {Listing<T>} listing @param {Place} [place] */
export function pager({ nouns, size, find, show, mayLeave = () => true }, place = { search: "", page: 0 }) {
  const box = h("input", { type: "search", value: place.search, autocomplete: "off" });
  const search = captioned({ label: `Search the ${nouns}` }, box);
  const where = h("p", { class: "hint", role: "status" });
  const [back, on] = [button("Previous", () => turn(-1)), button("Next", () => turn(1))];
  const turner = h("div", "row pager", back, where, on);
  let [page, last] = [0, 0];

  function draw() {
    const found = find(place.search.trim().toLowerCase());
    last = Math.max(0, Math.ceil(found.length / size) - 1);
    page = Math.min(place.page, last);
    const items = found.slice(page * size, (page + 1) * size);
    const [from, to, all] = [page * size + 1, page * size + items.length, found.length].map((number) =>
      number.toLocaleString("en"),
    );
    const words = last ? `${from} to ${to} of ${all}` : place.search && `${all} found`;
    if (where.textContent !== words) where.textContent = words;
    back.hidden = on.hidden = !last;
    turner.hidden = !words;
    search.hidden = !last && !place.search && document.activeElement !== box;
    show(items);
  }

  /** The ends join, so the last page is one press from the first. @param {number} by */
  function turn(by) {
    if (!mayLeave()) return;
    place.page = (page + by + last + 1) % (last + 1);
    draw();
  }

  box.oninput = (event) => {
    // A search is no change to the form around it.
    event.stopPropagation();
    if (!mayLeave()) return void (box.value = place.search);
    [place.search, place.page] = [box.value, 0];
    draw();
  };
  return {
    element: h("div", "plain finder", search, turner),
    draw,
    /** @param {number} index Among them all. */
    goTo(index) {
      [box.value, place.search, place.page] = ["", "", Math.floor(index / size)];
      draw();
    },
  };
}
