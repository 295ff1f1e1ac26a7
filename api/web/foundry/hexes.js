// Where a map's hexes lie on a scene.
//
// The two may stagger their lines differently, and a scene is padded. In cube coordinates all that is left
// of the difference is one shift, which any hex that is known on both gives.

/** @import { Schemas } from "../client/types.js" */
/** @typedef {Schemas["Hex"]} Hex @typedef {Schemas["Layout"]} Layout */
/** @typedef {{q: number, r: number}} Shift From the map's cube coordinates to the scene's. */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {TokenDocument.Implementation} Token */

/** @param {Token} token @param {Layout} layout @param {Hex} hex The one that it stands on. @returns {Shift} */
export function anchor(token, layout, hex) {
  // A larger token's centre may be a corner of three hexes.
  if (Math.max(token.width, token.height) > 1)
    throw new Error("Pick a token that is no larger than one hex.");
  const [onScene, onMap] = [cubeAt(token, layout, cornerOf(token)), cubeOf(layout, hex)];
  return { q: onScene.q - onMap.q, r: onScene.r - onMap.r };
}

/** As it is stored: while a token is drawn moving, its own `x` and `y` lag behind. @param {Token} token */
export function cornerOf({ _source: { x, y } }) {
  return { x, y };
}

/** A map laid on a token's scene. Foundry places a token by its top left corner. */
export class Overlay {
  /** @param {Token} token @param {Layout} layout @param {Shift} shift */
  constructor(token, layout, shift) {
    this.token = token;
    this.layout = layout;
    this.shift = shift;
  }

  /** The hex that the token stands on when its corner is there. @param {Point} corner @returns {Hex} */
  hexAt(corner) {
    const { q, r } = cubeAt(this.token, this.layout, corner);
    return hexOf(gridOf(this.layout).cubeToOffset(cube(q - this.shift.q, r - this.shift.r)));
  }

  /** Where the token's corner is when it stands on a hex. @param {Hex} hex @returns {Point} */
  cornerOn(hex) {
    const { q, r } = cubeOf(this.layout, hex);
    const { grid, dimensions } = sceneOf(this.token, this.layout);
    const { x, y } = grid.getCenterPoint(cube(q + this.shift.q, r + this.shift.r));
    if (x < 0 || y < 0 || x > dimensions.width || y > dimensions.height) {
      throw new Error("The party is beyond the scene's edge.");
    }
    const { width, height } = this.token.getSize();
    return { x: Math.round(x - width / 2), y: Math.round(y - height / 2) };
  }
}

/** The hexes entered on the straight way. @param {Layout} layout @param {Hex} from @param {Hex} to */
export function lineTo(layout, from, to) {
  const offsets = gridOf(layout).getDirectPath([cubeOf(layout, from), cubeOf(layout, to)]);
  return offsets.slice(1).map(hexOf);
}

/** @param {Hex} one @param {Hex} other */
export function isSame(one, other) {
  return one.col === other.col && one.row === other.row;
}

/** @param {{i: number, j: number}} offset @returns {Hex} */
function hexOf({ i, j }) {
  return { col: j, row: i };
}

/** @param {Token} token @param {Layout} layout @param {Point} corner */
function cubeAt(token, layout, { x, y }) {
  const { width, height } = token.getSize();
  return sceneOf(token, layout).grid.getCube({ x: x + width / 2, y: y + height / 2 });
}

/** @param {Token} token @param {Layout} layout */
function sceneOf({ parent: scene }, layout) {
  const { columns } = gridOf(layout);
  if (scene?.grid instanceof foundry.grid.HexagonalGrid && scene.grid.columns === columns) {
    return { grid: scene.grid, dimensions: scene.dimensions };
  }
  throw new Error(
    `This journey's map needs a scene whose grid is hexagonal ${columns ? "columns" : "rows"}.`,
  );
}

/** @param {Layout} layout @param {Hex} hex */
function cubeOf(layout, { col, row }) {
  return gridOf(layout).offsetToCube({ i: row, j: col });
}

/** @param {Layout} layout */
function gridOf(layout) {
  const [columns, even] = [layout.endsWith("q"), layout.startsWith("even")];
  return new foundry.grid.HexagonalGrid({ size: 100, columns, even });
}

/** @param {number} q @param {number} r */
function cube(q, r) {
  return { q, r, s: -q - r };
}
