// A map's two drawings. Each is asked for only when it is wanted, and made again only if it has changed.

import { boxOf, overviewLayer } from "./overview.js";
import { pictureLayer } from "./picture.js";

/** @import { Api } from "../types.js" */
/** @import { Box, Disc, Layer, Layout, MapSource } from "./types.js" */

export function mapLayers() {
  /** @type {{ source: MapSource, reply: Promise<Api["Overview"]> } | undefined} */
  let asked;
  /** @type {{ overview: Api["Overview"], text: string, land: Box, layer?: Layer } | undefined} */
  let far;
  /** @type {{ source: MapSource, place: string, text: string, layer: ReturnType<typeof pictureLayer> } | undefined} */
  let near;

  /** @param {MapSource} source */
  async function loadOverview(source) {
    if (asked?.source !== source) asked = { source, reply: source.overview() };
    const request = asked;
    const overview = await request.reply.catch((error) => {
      if (asked === request) asked = undefined;
      throw error;
    });
    if (far?.overview === overview) return far;
    const text = JSON.stringify(overview);
    const loaded = far?.text === text ? { ...far, overview } : { overview, text, land: boxOf(overview) };
    if (asked === request) far = loaded;
    return loaded;
  }

  /** @param {MapSource} source @param {Layout} layout @param {Disc | undefined} disc */
  async function loadPicture(source, layout, disc) {
    if (!disc) return void (near = undefined);
    const place = JSON.stringify(disc);
    if (near?.source === source && near.place === place) return;
    const text = await source.picture(disc);
    const kept = near?.text === text && (near.place === place || !near.layer.cropped) && near.layer;
    near = { source, place, text, layer: kept || pictureLayer(text, layout, disc) };
  }

  return {
    loadOverview,
    loadPicture,
    /** Whether a move could bring hexes into view that the picture lacks. */
    isCropped: () => Boolean(near?.layer.cropped),
    /** What is seen from afar, if there is no picture. */
    distant: () => (near ? undefined : far?.overview),
    /** Bottom first. @param {boolean} moving @returns {Layer[]} */
    shown(moving) {
      const wanted = !near || (moving && near.layer.cropped);
      const backdrop = wanted && far ? [(far.layer ??= overviewLayer(far.overview))] : [];
      return near ? [...backdrop, near.layer] : backdrop;
    },
  };
}
