// The art under a world's grid: choosing an image, aligning it, and taking it away.

import { captioned, choiceField } from "../forms/fields.js";
import { action, button, entry, hint, panel, row } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { hexName } from "../parts/words.js";
import { anchorPicker } from "./anchors.js";

/** @import { Api, Seat } from "../types.js" */
/** @import { Home } from "./types.js" */

const MOST_MIB = 32;
const SHOWN = "Players see it only in the hexes whose terrain is on their shared chart.";

/** For the GM of a world that has a map. @param {Home} home */
export async function artPanel(home) {
  const { seat, state } = home;
  if (!state.secrets?.map) return false;
  const { art } = state.secrets;
  const choose = (/** @type {string} */ label) => action(label, () => askImage(home));
  if (!art)
    return panel("Art", hint(`Your own drawing can lie under the grid. ${SHOWN}`), row(choose("Add art")));
  const realign = async () =>
    askAnchors(home, await seat.campaign.get("images/{image_id}", { ids: { image_id: art.image } }));
  const hexes = art.anchors.map(({ hex }) => hexName(hex, state.lettering));
  return panel(
    "Art",
    entry(
      `Aligned by ${hexes.join(", ")}`,
      SHOWN,
      action("Align", realign, { "aria-label": "Align the art" }),
      choose("Replace the art"),
      button("Remove", () => askToRemove(home), { "aria-label": "Remove the art" }),
    ),
  );
}

/** @param {Home} home */
async function askImage(home) {
  const { seat } = home;
  const images = await seat.campaign.all("images");
  const choices = images.map(({ id, name }) => ({ value: id, label: name }));
  const earlier = choiceField({ label: "Image" }, "", choices, "A new one");
  const picker = h("input", { type: "file", accept: "image/png,image/jpeg,image/webp" });
  const about = `A PNG, JPEG or WebP, of up to ${MOST_MIB} MiB and 36 million pixels.`;
  const file = captioned({ label: "Image file", about, required: true }, picker);
  const fields = h("div", "fields", images.length > 0 && earlier.element, file);
  earlier.element.oninput = () => (earlier.read() ? file.remove() : fields.append(file));
  void ask({
    title: "Choose the art",
    content: fields,
    verb: "Next",
    seat,
    send: (sending) => images.find(({ id }) => id === earlier.read()) ?? upload(seat, picker, sending),
    done: (image) => askAnchors(home, image),
  });
}

/** @param {Seat} seat @param {HTMLInputElement} picker @param {import("../../client/types.js").Sending} sending */
function upload(seat, picker, sending) {
  const [file] = picker.files ?? [];
  // The service would hang up on it, which a browser reports as a lost connection.
  if (file.size > MOST_MIB * 2 ** 20) throw new Error(`That file is over ${MOST_MIB} MiB; save it smaller.`);
  const name = file.name.trim().slice(0, 200) || "Image";
  return seat.campaign.post("images", file, { ...sending, query: { name } });
}

/** @param {Home} home @param {Api["ImageSummary"]} image */
async function askAnchors({ seat, world, state }, image) {
  const picture = await seat.campaign.get("images/{image_id}/picture", { ids: { image_id: image.id } });
  const art = state.secrets?.art;
  const anchors = anchorPicker(image, await asDataUrl(picture), art?.image === image.id ? art.anchors : []);
  void ask({
    title: `Align ${image.name}`,
    about: "Tap the centres of two hexes that are far apart, and say which hexes they are.",
    wide: true,
    content: anchors.element,
    verb: "Lay it under the grid",
    seat,
    send: (sending) => world.post("commands/lay-art", { image: image.id, anchors: anchors.read() }, sending),
  });
}

/** @param {Home} home */
function askToRemove({ seat, world }) {
  void ask({
    title: "Remove the art",
    about: "The campaign keeps the image, so you can lay it again.",
    verb: "Remove",
    seat,
    send: (sending) => world.post("commands/remove-art", {}, sending),
  });
}

/** The page's policy takes no `blob:` URL. @param {Blob} blob @returns {Promise<string>} */
function asDataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
