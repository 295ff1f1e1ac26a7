// Forms for whole request bodies, made from the service's OpenAPI document.

import { Client } from "../../client/cairnway.js";
import { SERVICE } from "../links.js";
import { ask } from "../parts/dialog.js";
import { editor, presentTerms } from "./drafts.js";
import { objectField } from "./shapes.js";
import { wordingOf } from "./wording.js";

/** @import { Api, ApiDocument, Known, Question, Wording } from "../types.js" */
/** @import { Sending } from "../../client/types.js" */
/** @typedef {{ known?: Known, without?: string[], wording?: Partial<Wording> }} FormOptions */

/** @type {ApiDocument | undefined} */
let fetched;

/** It is large, so it is fetched only when a GM first opens a form. */
async function apiDocument() {
  // The document does not describe itself, so the client has no type for its path.
  const path = /** @type {never} */ ("/openapi.json");
  return (fetched ??= /** @type {ApiDocument} */ (await new Client(SERVICE).get(path)));
}

/** Gives a maker of forms by schema name. What a form reads is for the service to validate. */
export async function formMaker() {
  const { schemas } = (await apiDocument()).components;
  /**
   * @template {keyof Api} Name
   * @param {Name} name @param {unknown} value @param {FormOptions} [options]
   */
  return (name, value, { known = {}, without = [], wording } = {}) => {
    const context = { schemas, known, wording: wordingOf(wording) };
    const { element, read } = objectField(context, schemas[name], value, without);
    return { element, read: () => /** @type {Api[Name]} */ (read()) };
  };
}

/**
 * With `present`, it edits what that reads, and follows it.
 * @template {keyof Api} Name
 * @template Reply
 * @param {Name} name
 * @param {Omit<Question<Reply>, "send"> & { known?: Known, present?: () => Promise<unknown> }} question
 * @param {(body: Api[Name], sending: Sending) => Promise<Reply>} send
 */
export async function askBySchema(name, { known, present, ...question }, send) {
  const make = await formMaker();
  const form = editor((value) => make(name, value, { known }), /** @type {Api[Name]} */ (await present?.()));
  const update = async () => {
    form.follow(/** @type {Api[Name]} */ (await present?.()));
    return { terms: presentTerms(form.base(), known) };
  };
  return ask({
    ...question,
    content: form.element,
    seen: present && { terms: presentTerms(form.base(), known) },
    update: present && update,
    send: (sending) => send(form.read(), sending),
  });
}

/** What each field holds when a form leaves it out, at any depth. @param {string} name @returns {Promise<Record<string, unknown>>} */
export async function defaultsOf(name) {
  const { properties = {} } = (await apiDocument()).components.schemas[name];
  const fields = Object.entries(properties).map(async ([field, schema]) => {
    const inner = schema.$ref ? await defaultsOf(schema.$ref.split("/").pop() ?? "") : {};
    return [field, Object.keys(inner).length ? inner : schema["x-default"]];
  });
  return Object.fromEntries(await Promise.all(fields));
}

/** The name of the schema of a command's body. @param {string} command */
export async function schemaOf(command) {
  const [, { post }] = Object.entries((await apiDocument()).paths).find(([path]) =>
    path.endsWith(`/commands/${command}`),
  ) ?? ["", {}];
  const schema = post?.requestBody.content["application/json"].schema.$ref?.split("/").pop();
  if (!schema) throw new Error("This page has no form for that command.");
  return /** @type {keyof Api} */ (schema);
}
