// A field for each shape that a JSON schema can have.

import { fold } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { isRecord, isSame, spoken } from "../parts/words.js";
import * as fields from "./fields.js";
import { choicesFor } from "./known.js";
import { listField } from "./lists.js";
import { holding } from "./validity.js";
import { captionFor, nounFor, valueName } from "./wording.js";

/** @import { Caption, Field } from "./fields.js" */
/** @import { Known, Schema, Wording } from "../types.js" */
/** @typedef {{ schemas: Record<string, Schema>, known: Known, wording: Wording }} Context */
/** @typedef {Caption & { name: string }} Place */

const ID_LENGTH = 32;

/** @param {Schema | undefined} schema */
function isId(schema) {
  return schema?.maxLength === ID_LENGTH || Boolean(schema?.["x-character"]);
}

/**
 * @param {Context} context @param {Schema} schema @param {unknown} value @param {string[]} [without]
 * @returns {Field<Record<string, unknown>>}
 */
export function objectField(context, { title = "", properties = {}, required = [] }, value, without = []) {
  const given = isRecord(value) ? value : {};
  const names = Object.keys(properties).filter((name) => !without.includes(name));
  const parts = names.map((name) => {
    const schema = properties[name];
    const caption = captionFor(context.wording, title, name, schema.description);
    const place = { name, ...caption, required: required.includes(name) };
    const field = fieldFor(
      context,
      schema,
      given[name] === undefined ? schema["x-default"] : given[name],
      place,
    );
    holding(field.element, name);
    return { ...place, field };
  });
  /** @param {typeof parts[number]} part */
  const isSet = ({ name, required }) => required || !isDefault(given[name], properties[name]);
  const foremost = context.wording.foremost[title]?.flatMap((name) =>
    parts.filter((part) => part.name === name),
  );
  const isLong = names.length > 8 && "character" in properties;
  const first = foremost ?? (isLong ? parts.filter(isSet) : parts);
  const rest = parts.filter((part) => !first.includes(part) && !part.field.element.hidden);
  /** @param {typeof parts} some */
  const elements = (some) => some.map(({ field }) => field.element);
  const folded =
    rest.length > 0 && fold(context.wording.folds[title] ?? "More", h("div", "fields", elements(rest)));
  const read = () =>
    parts.flatMap(({ name, required, field }) => {
      const typed = field.read();
      return required || !isDefault(typed, properties[name]) ? [[name, typed ?? null]] : [];
    });
  return { element: h("div", "fields", elements(first), folded), read: () => Object.fromEntries(read()) };
}

/** @param {unknown} value @param {Schema} schema */
function isDefault(value, schema) {
  return value === undefined || isSame(value, schema["x-default"]);
}

/** @param {Context} context @param {Schema} schema @returns {Schema} */
function resolved(context, schema) {
  const found = schema.$ref ? context.schemas[schema.$ref.split("/").pop() ?? ""] : schema;
  return found["x-long-form"] ? resolved(context, found["x-long-form"]) : found;
}

/** @param {Context} context @param {Schema} given @param {unknown} value @param {Place} place @returns {Field} */
function fieldFor(context, given, value, place) {
  const schema = resolved(context, given);
  const members = (schema.anyOf ?? schema.oneOf ?? [schema]).map((each) => resolved(context, each));
  const kinds = members.filter(({ type }) => type !== "null");
  // A patch's field has no default: left unset, it changes nothing.
  const nullable =
    kinds.length < members.length ||
    (!place.required && given["x-default"] === undefined && !schema.properties);
  const at = { ...place, required: place.required && !nullable };
  if (kinds.length > 1) return unionField(context, kinds, value, at, nullable);
  const [kind] = kinds;
  if (kind.title === "Hex") return fields.hexField(at, value);
  if (kind.properties) return (nullable ? optionalField : nestedField)(context, kind, value, at);
  if (kind.type === "object") return tableField(context, kind, value, at);
  if (kind.items) return arrayField(context, resolved(context, kind.items), value, at);
  const field = plainField(context, kind, value, at, nullable);
  const [asNull] = context.wording.captions[`${place.name} as null`] ?? [];
  return asNull && kind.type === "integer" ? orNull(field, asNull, value) : field;
}

/** For a value whose null means more than leaving it out. @param {Field} field @param {string} label @param {unknown} value @returns {Field} */
function orNull(field, label, value) {
  const isNull = fields.flagField({ label }, value === null);
  const follow = () => field.element.querySelector("input")?.toggleAttribute("disabled", isNull.read());
  isNull.element.oninput = follow;
  follow();
  return {
    element: h("div", "fields", field.element, isNull.element),
    read: () => (isNull.read() ? null : field.read()),
  };
}

/**
 * @param {Context} context @param {Schema} schema @param {unknown} value @param {Place} place
 * @param {boolean} nullable @returns {Field}
 */
function plainField(context, schema, value, place, nullable) {
  const { type, minimum = 0, maximum = 0, multipleOf } = schema;
  /** @param {fields.Choice[]} choices */
  const pick = (choices) =>
    (type === "boolean" || type === "integer" ? fields.jsonChoiceField : fields.choiceField)(
      place,
      value,
      choices,
      nullable ? "Not set" : undefined,
    );
  if (schema.enum?.length === 1) return { element: h("div", { hidden: true }), read: () => schema.enum?.[0] };
  if (schema.enum) return pick(enumChoices(schema));
  if (isId(schema)) return pick(idChoices(context, place, value));
  if (type === "boolean") return nullable ? pick(YES_OR_NO) : fields.flagField(place, value);
  if (type === "integer" && multipleOf) return pick(dieChoices(minimum, maximum, multipleOf));
  if (type === "integer")
    return fields.numberField(place, value, { min: schema.minimum, max: schema.maximum });
  if (type === "number")
    return fields.numberField(place, value, { min: schema.minimum, max: schema.maximum, step: "any" });
  return fields.textField(place, value);
}

const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

/** @param {Schema} schema */
function enumChoices(schema) {
  return (schema.enum ?? []).map((value) => ({ value, label: valueName(value) }));
}

/** @param {Context} context @param {Place} place @param {unknown} value */
function idChoices({ known }, { name }, value) {
  const choices = choicesFor(known, name);
  const unlisted = typeof value === "string" && !choices.some((choice) => choice.value === value);
  return unlisted ? [{ value, label: "As it was" }, ...choices] : choices;
}

/** @param {number} least @param {number} most @param {number} step */
function dieChoices(least, most, step) {
  const sizes = Array.from({ length: (most - least) / step + 1 }, (_, index) => least + index * step);
  return sizes.map((sides) => ({ value: String(sides), label: sides ? `d${sides}` : "Out" }));
}

/** @param {Context} context @param {Schema} item @param {unknown} value @param {Place} place @returns {Field} */
function arrayField(context, item, value, place) {
  if (item.enum) return fields.choicesField(place, value, enumChoices(item));
  if (isId(item)) {
    return fields.choicesField(place, value, choicesFor(context.known, place.name), { ordered: true });
  }
  if (item.type === "string") return fields.linesField(place, value);
  if (item.type === "integer") return fields.numbersField(place, value);
  const noun = nounFor(context.wording, place.name);
  return listField(place, noun, Array.isArray(value) ? value : [], (each) =>
    item.properties
      ? objectField(context, item, each)
      : fieldFor(context, item, each, { name: place.name, label: spoken(noun), required: true }),
  );
}

/** @param {Context} context @param {Schema} schema @param {unknown} value @param {Place} place @returns {Field} */
function nestedField(context, schema, value, place) {
  const { element, read } = objectField(context, schema, value);
  return { element: fields.group(place, element), read };
}

/** @param {Context} context @param {Schema} schema @param {unknown} value @param {Place} place @returns {Field} */
function optionalField(context, schema, value, place) {
  const wanted = fields.flagField(place, isRecord(value));
  const inner = objectField(context, schema, value);
  const element = h("fieldset", "field", wanted.element, wanted.read() && inner.element);
  wanted.element.oninput = () => (wanted.read() ? element.append(inner.element) : inner.element.remove());
  return { element, read: () => (wanted.read() ? inner.read() : undefined) };
}

/** Values by name, such as skills. @param {Context} context @param {Schema} schema @param {unknown} value @param {Place} place @returns {Field} */
function tableField(context, { propertyNames, additionalProperties }, value, place) {
  const suggestions = (context.wording.suggested[place.name] ?? []).map((each) => ({
    value: each,
    label: spoken(each),
  }));
  const allowed = context.wording.allowed[place.name];
  const [naming, valuing] = ["name", "value"].map((column) => ({
    label: context.wording.captions[`${place.name} ${column}`]?.[0] ?? spoken(column),
    required: true,
  }));
  const rows = listField(place, nounFor(context.wording, place.name), Object.entries(value ?? {}), (row) => {
    const [name, held] = Array.isArray(row) ? row : [];
    const key = isId(propertyNames)
      ? fields.choiceField({ label: "Which" }, name, idChoices(context, place, name))
      : allowed
        ? fields.choiceField(naming, name, allowed, "—")
        : suggestions.length
          ? fields.wordField(naming, name, suggestions, "—")
          : fields.textField(naming, name);
    const kind = typeof additionalProperties === "object" ? additionalProperties : {};
    const entry = fieldFor(context, kind, held, { name: "value", ...valuing });
    if (!allowed) key.element.classList.add("short");
    return {
      element: h("div", "fields", key.element, entry.element),
      read: () => [key.read(), entry.read() ?? null],
    };
  });
  rows.element.addEventListener("input", () => refuseRepeats(rows.element, rows.read() ?? []));
  return { element: rows.element, read: () => Object.fromEntries(rows.read() ?? []) };
}

/** A table keeps one value for each name, so a second would replace the first. @param {HTMLElement} table @param {unknown[][]} rows */
function refuseRepeats(table, rows) {
  const names = rows.map(([name]) => String(name ?? "").toLowerCase());
  table.querySelectorAll(":scope > .items > li").forEach((row, index) => {
    const repeated = names[index] && names.indexOf(names[index]) < index;
    const control = /** @type {HTMLInputElement} */ (row.querySelector("input, select"));
    control.setCustomValidity(repeated ? `${rows[index][0]} is listed twice. Put it in one row.` : "");
  });
}

/**
 * @param {Context} context @param {Schema[]} members @param {unknown} value @param {Place} place
 * @param {boolean} nullable @returns {Field}
 */
function unionField(context, members, value, place, nullable) {
  // What takes a value of any type keeps the type that it has.
  if (!members.some((kind) => kind.enum || kind.properties || isId(kind))) {
    return fieldFor(context, members.find((kind) => fits(kind, value)) ?? members[0], value, place);
  }
  const kinds = members.flatMap((kind) => kind.enum?.map((word) => ({ ...kind, enum: [word] })) ?? kind);
  const choices = kinds.map((kind, index) => ({
    value: String(index),
    label: context.wording.captions[`${place.name} as ${kind.type}`]?.[0] ?? kindName(kind),
  }));
  const held = kinds.findIndex((kind) => fits(kind, value));
  const which = fields.choiceField(
    { label: place.label, about: place.about },
    held,
    choices,
    nullable ? "Not set" : undefined,
  );
  const element = h("div", "fields");
  /** @type {Field | undefined} */
  let field;
  const change = () => {
    const index = Number(which.read());
    const [kind, was] = [kinds[index], index === held ? value : undefined];
    const inner = { name: place.name, label: "Which", required: place.required };
    field = kind && (tagOf(kind) ? objectField(context, kind, was) : fieldFor(context, kind, was, inner));
    element.children[1]?.remove();
    if (field) element.append(field.element);
  };
  fill(element, which.element).firstElementChild?.addEventListener("input", change);
  change();
  return { element, read: () => field?.read() ?? (kinds[Number(which.read())]?.items && []) };
}

/** The field, and its one value, that tell a member of a union from the others. @param {Schema} schema */
function tagOf({ properties = {} }) {
  const [name, tag] = Object.entries(properties).find(([, each]) => each.enum?.length === 1) ?? [];
  return name && { name, value: tag?.enum?.[0] ?? "" };
}

/** @param {Schema} kind */
function kindName(kind) {
  const word = kind.enum?.[0] ?? (tagOf(kind) || undefined)?.value;
  return word ? spoken(word) : (kind.title ?? "Those that I pick");
}

/** @param {Schema} kind @param {unknown} value */
function fits(kind, value) {
  const tag = tagOf(kind);
  if (value == null) return false;
  if (kind.enum) return kind.enum[0] === value;
  if (isRecord(value)) return tag ? value[tag.name] === tag.value : kind.type === "object";
  return kind.type === (Array.isArray(value) ? "array" : typeof value).replace("number", "integer");
}
