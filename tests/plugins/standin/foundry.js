// A stand-in for the parts of Foundry VTT that the module calls. It loads the module by its manifest.
//
// Like Foundry's, its server puts every change to the world in one order and sends it to every tab. It lets
// a second message with the same id through, so that a test sees every attempt to post.

import { Roll, RollTerm } from "./dice.js";
import { Collection, HexagonalGrid, sceneOf } from "./scenes.js";

const query = new URLSearchParams(location.search);
const read = async (path, options) => (await fetch(path, options)).json();
const manifest = await read("/modules/cairnway/module.json");
const [messages, worldSettings, registered, instances] = [new Set(), new Map(), new Map(), new Map()];
const [hooks, scenes] = [[], new Collection()];
const days = { hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 };
const time = { worldTime: 0, calendar: { days }, set: (worldTime) => change({ time: { worldTime } }) };
let applied = 0;

function add(parent, tag, properties) {
  return document.querySelector(parent).appendChild(Object.assign(document.createElement(tag), properties));
}

function show(message) {
  messages.add(message._id);
  const item = add("#chat", "li", { innerHTML: message.content });
  item.dataset.flavor = message.flavor;
  // Foundry enriches each text node of a message.
  const nodes = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    if (/\[\[.*]]|[@&]\w+\[.*]|https?:\/\//.test(nodes.currentNode.data)) item.classList.add("enriched");
  }
  call("renderChatMessageHTML", message, item);
}

/** What each kind of change does. */
const CHANGES = {
  message: show,
  cleared() {
    messages.clear();
    document.querySelector("#chat").replaceChildren();
  },
  setting({ name, value }) {
    worldSettings.set(name, value);
    if (game.ready) registered.get(name).onChange?.(value);
  },
  scene(data) {
    scenes.viewed = sceneOf(data, (...move) => !call("preMoveToken", ...move).includes(false), change);
    scenes.set(data.id, scenes.viewed);
  },
  token: ({ scene, id, x, y }) => Object.assign(scenes.get(scene).tokens.get(id)._source, { x, y }),
  time: (now) => Object.assign(time, now),
};

/** With `wait`, the server answers once there is a change. */
async function catchUp({ wait = "", ...request } = {}) {
  for (const [number, change] of await read(`/changes?after=${applied}&wait=${wait}`, request)) {
    if (number !== applied) continue;
    applied++;
    for (const [kind, data] of Object.entries(change)) CHANGES[kind](data);
  }
}

function listenForChanges() {
  catchUp({ wait: true }).then(listenForChanges, console.warn);
}

async function change(what) {
  if (!game.user.isGM) throw new Error("Only a GM may change the world");
  await catchUp({ method: "POST", body: JSON.stringify(what) });
}

class ApplicationV2 {
  async render({ force } = {}) {
    const { id, position } = this.constructor.DEFAULT_OPTIONS;
    if (!this.content && !force) return this;
    if (!this.content) {
      const style = `width: ${position.width}px; height: ${position.height}px`;
      add("body", "div", { id, className: "application", style });
      this.content = add(`#${id}`, "section", { className: "window-content" });
      this.rendered = true;
      instances.set(id, this);
    }
    this._replaceHTML(await this._renderHTML(), this.content);
    return this;
  }

  async maximize() {}

  bringToFront() {}
}

const DialogV2 = {
  wait: ({ content, buttons }) =>
    new Promise((resolve) => {
      const dialog = add("body", "dialog", { open: true, innerHTML: `<form>${content.innerHTML}</form>` });
      for (const { action, label, callback } of buttons) {
        const onclick = (event) => (resolve(callback?.(event, event.target) ?? action), dialog.remove());
        add("dialog:last-of-type form", "button", { type: "button", textContent: label, onclick });
      }
    }),
};

const settings = {
  register: (module, key, setting) => registered.set(`${module}.${key}`, setting),
  registerMenu: (_module, _key, { label, type }) =>
    add("#controls", "button", { textContent: label, onclick: () => new type().render({ force: true }) }),
  get(module, key) {
    const name = `${module}.${key}`;
    const { scope, default: fallback } = registered.get(name);
    return (
      (scope === "client" ? JSON.parse(localStorage.getItem(name)) : worldSettings.get(name)) ?? fallback
    );
  },
  async set(module, key, value) {
    const name = `${module}.${key}`;
    if (registered.get(name).scope === "client") localStorage.setItem(name, JSON.stringify(value));
    else await change({ setting: { name, value } });
  },
};

const listen = (hook, listener) => hooks.push({ hook, listener });
const call = (name, ...given) => hooks.filter(({ hook }) => hook === name).map((it) => it.listener(...given));
const randomID = () => Math.random().toString(36).slice(2).padEnd(16, "0");

Object.assign(globalThis, {
  Hooks: { once: listen, on: listen },
  game: {
    user: { id: query.get("user"), isGM: query.get("user").startsWith("gm") },
    world: { id: query.get("world") },
    actors: { contents: await read("/actors") },
    modules: new Map([[manifest.id, manifest]]),
    messages,
    scenes,
    settings,
    time,
  },
  ui: {
    notifications: {
      warn: (innerHTML) => add("#notifications", "li", { innerHTML }),
      remove: (notification) => notification.remove(),
    },
  },
  ChatMessage: {
    async create(data, { keepId }) {
      if (!/^[a-zA-Z0-9]{16}$/.test(data._id)) throw new Error("An id is 16 letters and digits");
      if (data.rolls?.some((roll) => !(roll instanceof Roll))) throw new Error("Not a roll");
      await change({ message: { ...data, author: game.user, _id: keepId ? data._id : randomID() } });
    },
  },
  foundry: {
    utils: { randomID, escapeHTML: (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`) },
    dice: { Roll, terms: { RollTerm } },
    applications: { instances, api: { ApplicationV2, DialogV2 } },
    grid: { HexagonalGrid },
  },
});

// The table is slow to load, so its frame stays empty unless a test asks for it.
if (!query.has("table"))
  add("head", "meta", { httpEquiv: "Content-Security-Policy", content: "frame-src 'none'" });
for (const path of manifest.styles)
  add("head", "link", { rel: "stylesheet", href: `/modules/cairnway/${path}` });
for (const path of manifest.esmodules) await import(`/modules/cairnway/${path}`);
call("init");
await catchUp();
listenForChanges();
call("renderJournalDirectory", {}, document.querySelector("#journal"));
const tokens = { tools: {} };
call("getSceneControlButtons", { tokens });
for (const { title, onChange } of Object.values(tokens.tools)) {
  add("#controls", "button", { textContent: title, onclick: onChange, disabled: !scenes.viewed });
}
game.ready = true;
call("ready");
