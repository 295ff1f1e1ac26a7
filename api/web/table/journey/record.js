// The events that the table shows. They are read once and then added to, and come out as a fresh read would.

/** @import { Event, Seat, State } from "../types.js" */
/** @import { Journey } from "../../client/types.js" */
/** @typedef {{ recent: Event[], secretNotes: Event[] }} Shown */

/** @param {Seat} seat @param {Journey} journey */
export function recordReader(seat, journey) {
  /** @type {Shown & { version: number, leg: number } | undefined} */
  let held;

  /** @param {State} state @param {object} query */
  async function events({ version }, query) {
    const found = await journey.all("events", { query: { ...seat.view, ...query, limit: 1000 } });
    return worthTelling(found.filter(({ position }) => position <= version));
  }

  /** @param {State} state @returns {Promise<Shown>} */
  async function afresh(state) {
    const legs = [state.leg - 1, state.leg].filter((leg) => leg > 0);
    const [secretNotes, ...recent] = await Promise.all([
      seat.gm ? events(state, { type: "secret_noted", undone: false }) : [],
      ...legs.map((leg) => events(state, { leg, undone: false })),
    ]);
    return {
      secretNotes: await lasting(state, secretNotes),
      recent: recent.flat().sort((one, other) => one.position - other.position),
    };
  }

  /** What a rule has noted, such as an encounter's distance, is kept for its leg and the next. @param {State} state @param {Event[]} notes */
  async function lasting({ leg }, notes) {
    if (notes.every((note) => note.leg >= leg - 1)) return notes;
    const written = await journey.all("commits", { query: { command: "note" } });
    return notes.filter((note) => note.leg >= leg - 1 || written.some(({ id }) => id === note.commit));
  }

  /** This leg's and the last one's that stand, and the GM's secret notes. @param {State} state @returns {Promise<Shown>} */
  return async (state) => {
    const news =
      held?.leg === state.leg && held.version < state.version
        ? await events(state, { after: held.version })
        : [];
    // A leg that is reached again may hold the notice of an old amendment.
    const shown =
      held?.leg !== state.leg || news.some((event) => "back_to" in event)
        ? await afresh(state)
        : {
            recent: [...held.recent, ...news],
            secretNotes: [...held.secretNotes, ...news.filter(({ type }) => type === "secret_noted")],
          };
    held = { ...shown, version: state.version, leg: state.leg };
    return held;
  };
}

/** The dice of checks and weather, and a check's quiet rows, are left to the Timeline. @param {Event[]} events */
function worthTelling(events) {
  /** The last command that rolled a check, or rolled one again. @type {string | undefined} */
  let checking;
  let isRerolled = false;
  return events.filter(({ type, command_id }) => {
    if (type === "check_rolled" || type === "result_vetoed")
      [checking, isRerolled] = [command_id, type !== "check_rolled"];
    // The GM who asks for a reroll is told even of a quiet row.
    const isOfCheck = type === "secret_dice_rolled" || (type === "secret_table_read" && !isRerolled);
    return !(isOfCheck && command_id === checking) && type !== "check_rolled" && type !== "weather_read";
  });
}
