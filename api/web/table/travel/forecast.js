// A world's weather ahead, region by region, and the GM's word on a day of it.

import { choiceField } from "../forms/fields.js";
import { asChoices } from "../forms/known.js";
import { action, button, entry, hint, panel, report, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { dateInWords } from "../world/dates.js";
import { hiddenChanges, weatherChanges } from "./wording.js";

/** @import { Api } from "../types.js" */
/** @import { Home } from "../world/types.js" */

const DAYS = 7;
const THE_REST = "Everywhere else";

/** @param {Home} home @param {Api["Climate"][]} climates At least one. */
export async function forecastPanel(home, climates) {
  // The empty name stands for all the regions that no climate lists.
  const places = climates.flatMap(({ regions = [] }) => (regions.length ? regions : ""));
  const { region: wanted = "", day } = home.forecast ?? {};
  const region = places.includes(wanted) ? wanted : places[0];
  const climate = climates.find(({ regions = [] }) => (region ? regions.includes(region) : !regions.length));
  const { days } = await home.world.get("weather", {
    query: { region: region || undefined, day, days: DAYS },
  });

  /** @param {Home["forecast"]} change */
  function turn(change) {
    home.forecast = { ...home.forecast, ...change };
    home.seat.refresh().catch(report);
  }
  /** @param {number} by */
  const page = (by) => () => turn({ day: (home.forecast?.day ?? home.state.date.number) + by });
  return panel(
    "The forecast",
    hint("Every party there gets this weather. Players learn a day's only when it comes."),
    places.length > 1 && regionPicker(places, region, (picked) => turn({ region: picked })),
    places.length === 1 && region && hint(`In ${region}.`),
    row(
      button("Earlier", page(-DAYS)),
      button("From today", () => turn({ day: undefined })),
      button("Later", page(DAYS)),
    ),
    climate && days.map((each) => dayEntry(home, climate, region, each)),
  );
}

/** Its key makes a new one of it whenever its choices change. @param {string[]} places @param {string} region @param {(region: string) => void} onPick */
function regionPicker(places, region, onPick) {
  const choices = places.map((value) => ({ value, label: value || THE_REST }));
  const { element, read } = choiceField({ label: "Region" }, region, choices);
  element.oninput = () => onPick(read() ?? "");
  element.dataset.key = JSON.stringify(places);
  return element;
}

/** @param {Home} home @param {Api["Climate"]} climate @param {string} region @param {Api["ForecastDay"]} day */
function dayEntry(home, climate, region, day) {
  const { date, weather, overruled } = day;
  const isToday = date.number === home.state.date.number;
  const changes = [...weatherChanges(weather), ...hiddenChanges(weather)];
  const element = entry(
    [
      `${dateInWords(date)}: ${weather.name}`,
      " ",
      isToday && tag("Today", "good"),
      " ",
      overruled && tag("Overruled", "secret"),
    ],
    [date.season, ...changes].filter(Boolean).join(" · "),
    action("Change", () => askWeather(home, climate, region, day), {
      "aria-label": `Change the weather of ${date.text}`,
    }),
  );
  element.dataset.key = String(date.number);
  return element;
}

/** @param {Home} home @param {Api["Climate"]} climate @param {string} region @param {Api["ForecastDay"]} day */
function askWeather({ seat, world }, climate, region, { date, weather, overruled }) {
  const kinds = asChoices(climate.weather.map(({ name }) => name));
  const which = choiceField(
    { label: "Weather" },
    weather.name,
    kinds,
    overruled ? "Leave it to the dice" : undefined,
  );
  const body = () => ({ date: date.date, region: region || null, weather: which.read() ?? null });
  return ask({
    seat,
    title: `The weather of ${date.text}`,
    about: `${region ? `In ${region}. ` : ""}The days after it follow from it, so they may change too.`,
    content: which.element,
    verb: "Set the weather",
    send: (sending) => world.post("commands/set-weather", body(), sending),
  });
}
