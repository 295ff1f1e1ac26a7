// Reaching into a body by an ask's dotted field.

/** @param {unknown} holder @param {string} path @returns {unknown} */
export function valueAt(holder, path) {
  return path
    .split(".")
    .reduce((at, key) => (at instanceof Object ? Reflect.get(at, key) : undefined), holder);
}

/** @param {object} holder @param {string} path @param {unknown} value */
export function put(holder, path, value) {
  const [key, ...deeper] = path.split(".");
  if (!deeper.length) return void Reflect.set(holder, key, value);
  if (!Reflect.get(holder, key)) Reflect.set(holder, key, {});
  put(Reflect.get(holder, key), deeper.join("."), value);
}

/** Where two bodies differ, but for these fields. @param {unknown} one @param {unknown} other @param {string[]} except @returns {string[]} */
export function differing(one, other, except, path = "") {
  if (except.includes(path) || one === other) return [];
  const keys = [one, other].flatMap((each) => (each instanceof Object ? Object.keys(each) : []));
  if (!keys.length) return one instanceof Object || other instanceof Object ? [] : [path];
  return [...new Set(keys)].flatMap((key) =>
    differing(valueAt(one, key), valueAt(other, key), except, path ? `${path}.${key}` : key),
  );
}
