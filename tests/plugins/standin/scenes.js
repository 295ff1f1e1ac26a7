// Foundry's hex grids, scenes and tokens, as far as placing a token on a hex.

export class HexagonalGrid {
  constructor({ size, columns, even }) {
    Object.assign(this, { size, columns, even });
  }

  #stagger = (line) => (line + (this.even ? 1 : -1) * (line & 1)) / 2;

  offsetToCube({ i, j }) {
    const [q, r] = this.columns ? [j, i - this.#stagger(j)] : [j - this.#stagger(i), i];
    return { q, r, s: -q - r };
  }

  cubeToOffset({ q, r }) {
    return this.columns ? { i: r + this.#stagger(q), j: q } : { i: r, j: q + this.#stagger(r) };
  }

  getCenterPoint({ q, r }) {
    const [line, place] = this.columns ? [q, r] : [r, q];
    const across = (this.size * (1.5 * line + 1)) / Math.sqrt(3);
    const along = this.size * (place + line / 2 + (this.even ? 0.5 : 0));
    return this.columns ? { x: across, y: along } : { x: along, y: across };
  }

  getDirectPath([from, to]) {
    const [a, b] = [from, to].map((cube) => this.getCenterPoint(cube));
    const steps = Math.max(...["q", "r", "s"].map((axis) => Math.abs(from[axis] - to[axis])));
    const at = (share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share + 0.01 });
    return Array.from({ length: steps + 1 }, (_, n) => this.cubeToOffset(this.getCube(at(n / steps))));
  }

  getCube({ x, y }) {
    const [across, along] = this.columns ? [x, y] : [y, x];
    const [line, place] = [(across * 2) / Math.sqrt(3), along].map((far) => Math.floor(far / this.size));
    const [i, j] = this.columns ? [place, line] : [line, place];
    const cubes = [-1, 0, 1].flatMap((down) =>
      [-1, 0, 1].map((right) => this.offsetToCube({ i: i + down, j: j + right })),
    );
    const apart = (cube) => Math.hypot(this.getCenterPoint(cube).x - x, this.getCenterPoint(cube).y - y);
    return cubes.reduce((best, cube) => (apart(cube) < apart(best) ? cube : best));
  }
}

export class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
}

/** `mayMove` calls the hooks, and `save` sends a change to the server. */
export function sceneOf({ id, grid, tokens }, mayMove, save) {
  const dimensions = { width: 2000, height: 2000 };
  const scene = { id, dimensions, grid: grid ? new HexagonalGrid(grid) : {}, tokens: new Collection() };
  for (const data of tokens) {
    // Its `x` and `y` are where it is drawn. In a hidden tab they may never catch up with `_source`.
    const token = {
      width: 1,
      height: 1,
      ...data,
      _source: { x: data.x, y: data.y },
      parent: scene,
      getSize: () => ({ width: 100, height: 100 }),
      async move({ x, y }, { method = "api" } = {}) {
        if (![x, y].every(Number.isInteger)) throw new Error("A waypoint is in whole pixels");
        if (!mayMove(token, { method, destination: { x, y }, pending: { waypoints: [] } })) return false;
        await save({ token: { scene: id, id: data.id, x, y } });
        return true;
      },
    };
    scene.tokens.set(data.id, token);
  }
  return scene;
}
