// A world's calendar: reading one from a file, and saying on what date the world begins.

import { captioned, choiceField, numberField } from "../forms/fields.js";
import { action, button, entry, list, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { counted } from "../parts/words.js";

/** @import { Api } from "../types.js" */
/** @import { Home } from "./types.js" */

/** @param {Home} home */
export async function calendarPanel(home) {
  const calendar = await home.world.get("calendar");
  const names = calendar.months?.map(({ name }) => name).join(", ");
  return panel(
    "The calendar",
    entry(factsOf(calendar), names),
    row(
      button("Import a calendar", () => askFile(home)),
      action("Set the first day", () => askStart(home, calendar)),
    ),
  );
}

/** @param {Api["Calendar"]} calendar */
function factsOf({ months = [], weekdays = [], moons = [] }) {
  return [
    counted(months.length, "month"),
    counted(weekdays.length, "weekday"),
    counted(moons.length, "moon"),
  ].join(", ");
}

/** @param {Home} home */
function askFile(home) {
  const picker = h("input", { type: "file", accept: ".json,application/json" });
  void ask({
    title: "Import a calendar",
    about: "A JSON file from Simple Calendar, Foundry or Cairnway.",
    content: captioned({ label: "Calendar file", required: true }, picker),
    verb: "Read the file",
    send: (sending) =>
      home.seat.campaign.post("calendars/preview", new Blob([...(picker.files ?? [])]), sending),
    done: ({ calendar, remarks }) => void askStart(home, calendar, remarks),
  });
}

/** @param {Home} home @param {Api["Calendar"]} calendar @param {readonly string[]} [remarks] On the file that it came from. */
function askStart({ seat, world }, calendar, remarks = []) {
  const { months = [], start } = calendar;
  const choices = months.map(({ name }) => ({ value: name, label: name }));
  const first = typeof start?.month === "number" ? months[start.month - 1]?.name : start?.month;
  const day = numberField({ label: "Day", required: true }, start?.day ?? 1, { min: 1 });
  const month = choiceField({ label: "Month" }, first, choices);
  const year = numberField({ label: "Year", required: true }, start?.year ?? 1);
  const read = () => ({ year: year.read() ?? 1, month: month.read() ?? 1, day: day.read() });
  return ask({
    seat,
    title: "The world's first day",
    about: "Every party stays as many days after it as it is now. Past events keep their dates.",
    content: [
      h("p", {}, `This calendar has ${factsOf(calendar)}.`),
      remarks.length > 0 && h("div", "callout", list(remarks, "bullets")),
      h("div", "fields", day.element, month.element, year.element),
    ],
    verb: "Use this calendar",
    send: (sending) =>
      world.post("commands/set-calendar", { calendar: { ...calendar, start: read() } }, sending),
  });
}
