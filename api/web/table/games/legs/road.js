// The way, as a line of cairns.

import { cairn } from "../../parts/art.js";
import { h } from "../../parts/dom.js";

/** @import { Api } from "../../types.js" */

/** @param {Api["LegJourneyView"]} state */
export function road({ stages_behind, stage, stages_ahead }) {
  const stages = [
    stages_behind.map((each) => waymark(each, "behind")),
    stage && waymark(stage, "here"),
    stages_ahead.map((each) => waymark(each, "ahead")),
  ];
  return h("ol", { class: "road", "aria-label": "The way", tabindex: 0 }, stages);
}

/** @param {Api["Stage"]} stage @param {"behind" | "here" | "ahead"} where */
function waymark({ id, name, hidden, pushing_back, roadless, challenge }, where) {
  const notes =
    where === "behind"
      ? ["cleared"]
      : [
          hidden && "secret",
          pushing_back && "pushing back",
          roadless && "roadless",
          challenge && `Challenge ${challenge}`,
        ];
  return h(
    "li",
    {
      class: `${where} ${hidden ? "hidden" : ""}`,
      "aria-current": where === "here" && "step",
      "data-key": id,
    },
    cairn(),
    name,
    h("small", {}, notes.filter(Boolean).join(", ")),
  );
}

/** @type {WeakSet<Element>} */
const centred = new WeakSet();

/** On a road too long for the screen, brings each stage into sight as it is reached. @param {Element} within */
export function centreRoad(within) {
  const here = within.querySelector(".road .here");
  if (!(here instanceof HTMLElement) || centred.has(here)) return;
  centred.add(here);
  // It may not be on the screen yet, and an observer first reports once it is.
  const observer = new ResizeObserver(() => {
    const line = here.parentElement;
    if (!line?.clientWidth) return;
    line.scrollLeft = here.offsetLeft - (line.clientWidth - here.offsetWidth) / 2;
    observer.disconnect();
  });
  observer.observe(here);
}
