// A client of the Cairnway API, for browsers and Node. It has no dependencies: import it or copy it.

/** @import * as T from "./types.js" */
/** @typedef {{url: string, token: string, member: string | null}} Caller */

const ATTEMPTS = 4;
const TIMEOUT_MS = 30_000;
const LONGEST_PAUSE_MS = 10_000;
// The service sends a heartbeat at least every 15 seconds, so this is two missed.
const SILENCE_MS = 35_000;
const LOOPBACK = /^(127\.[\d.]+|\[::1]|(.+\.)?localhost)$/;
const PRIVATE_ADDRESS =
  /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+|\[f[cde]\w\w:.*)$/;
const PRIVATE_NAME = /^([\w-]+|.+\.(local|lan|internal|home\.arpa))$/;

/** A failed request. Its `message` is plain text, fit to show a player. */
export class Problem extends Error {
  /** @param {T.Schemas["Problem"]} problem @param {number} [retryAfter] */
  constructor(problem, retryAfter = 0) {
    super(problem.detail);
    this.name = "Problem";
    this.type = problem.type;
    /** The HTTP status, or 0 if no answer came. */
    this.status = problem.status;
    this.pointer = problem.pointer ?? null;
    this.conflicts = problem.conflicts ?? [];
    /** Seconds that the service asked us to wait. */
    this.retryAfter = retryAfter;
    /** Whether the request may have gone through all the same. */
    this.unsure = this.status === 0 || this.status >= 500;
    /** Whether the browser seems to have kept the page from calling that address. The message says why. */
    this.blocked = false;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/** Whether a request failed with one of these. @param {unknown} error @param {number[]} statuses */
export function hasStatus(error, ...statuses) {
  return error instanceof Problem && statuses.includes(error.status);
}

/**
 * One token's calls. A path that does not start with `/` is below `base`: a campaign, a journey or a world.
 * @template {string} [Base=""]
 */
export class Client {
  /** Never set: it lets the type checker tell a campaign from a journey. @type {Base | undefined} */
  scope;
  /** The member that it acts as, if any. */
  member = /** @type {string | null} */ (null);

  /** @param {string} url Where the service is. @param {string} [token] @param {string} [base] */
  constructor(url, token = "", base = "") {
    this.url = url.replace(/\/+$/, "");
    this.token = token;
    this.base = base;
  }

  /**
   * The same place, with one member's rights and view. It takes a GM's token.
   * @param {string} member A token's id, or `chat:` and a chat id. @returns {Client<Base>}
   */
  actingAs(member) {
    return at({ ...this, member: String(member) }, this.base);
  }

  /** @param {string} id @returns {T.Campaign} */
  campaign(id) {
    return at(this, `/v1/campaigns/${encodeURIComponent(id)}`);
  }

  /** @this {T.Campaign} @param {string} id @returns {T.Journey} */
  journey(id) {
    return at(this, `${this.base}/journeys/${encodeURIComponent(id)}`);
  }

  /** @this {T.Campaign} @param {string} id @returns {T.World} */
  world(id) {
    return at(this, `${this.base}/worlds/${encodeURIComponent(id)}`);
  }

  /**
   * JSON comes parsed, text and SVG as a string, and anything else as a Blob.
   * @template {T.Path<Base, "get">} P
   * @template {string | undefined} [Format=undefined]
   * @param {P} path
   * @param {T.Options<T.Operation<Base, P, "get">> & {query?: {format?: Format} | object}} [options]
   * @returns {Promise<T.Reply<T.Operation<Base, P, "get">, Format>>}
   */
  get(path, options) {
    return this.#request("GET", path, undefined, options);
  }

  /**
   * Every page of a list.
   * @template {T.Path<Base, "get">} P
   * @param {P} path @param {T.Options<T.Operation<Base, P, "get">>} [options]
   * @returns {Promise<T.Item<T.Operation<Base, P, "get">>[]>}
   */
  async all(path, options) {
    const items = [];
    let query = { ...options?.query };
    for (;;) {
      /** @type {{items: T.Item<T.Operation<Base, P, "get">>[], next: unknown}} */
      const page = await this.#request("GET", path, undefined, { ...options, query });
      items.push(...page.items);
      if (page.next === null) return items;
      query = { ...query, after: page.next };
    }
  }

  /**
   * A Blob or File is sent as it is, and any other body as JSON.
   * @template {T.Path<Base, "post">} P
   * @param {P} path @param {T.Body<T.Operation<Base, P, "post">>} body
   * @param {T.Options<T.Operation<Base, P, "post">>} [options]
   * @returns {Promise<T.Reply<T.Operation<Base, P, "post">>>}
   */
  post(path, body, options) {
    return this.#request("POST", path, body, options);
  }

  /**
   * @template {T.Path<Base, "put">} P
   * @param {P} path @param {T.Body<T.Operation<Base, P, "put">>} body
   * @param {T.Options<T.Operation<Base, P, "put">>} [options]
   * @returns {Promise<T.Reply<T.Operation<Base, P, "put">>>}
   */
  put(path, body, options) {
    return this.#request("PUT", path, body, options);
  }

  /**
   * @template {T.Path<Base, "patch">} P
   * @param {P} path @param {T.Body<T.Operation<Base, P, "patch">>} body
   * @param {T.Options<T.Operation<Base, P, "patch">>} [options]
   * @returns {Promise<T.Reply<T.Operation<Base, P, "patch">>>}
   */
  patch(path, body, options) {
    return this.#request("PATCH", path, body, options);
  }

  /**
   * @template {T.Path<Base, "delete">} P
   * @param {P} path @param {T.Options<T.Operation<Base, P, "delete">>} [options]
   * @returns {Promise<void>}
   */
  delete(path, options) {
    return this.#request("DELETE", path, undefined, options);
  }

  /**
   * Send a command, which is carried out once however often it has to be retried.
   * @template {keyof T.Commands} Name
   * @this {T.Journey} @param {Name} command @param {T.Commands[Name]} body @param {T.Sending} [options]
   * @returns {Promise<T.Schemas["CommandResult"]>}
   */
  send(command, body, options) {
    return this.#request("POST", `commands/${command}`, body, options);
  }

  /**
   * Send the command of one of a journey's offers, or of a world's.
   * @this {T.Journey | T.World} @param {{command: string, body: object}} offer @param {T.Sending} [options]
   * @returns {Promise<T.Schemas[Base extends T.WorldPath ? "WorldResult" : "CommandResult"]>}
   */
  take(offer, options) {
    return this.#request("POST", `commands/${offer.command}`, offer.body, options);
  }

  /**
   * Follow the campaign's events, each once and in order, across any number of lost connections.
   * @this {T.Campaign} @param {T.Following} options
   * @returns {() => void} Stops following.
   */
  follow(options) {
    const stopper = new AbortController();
    void follow(this, options, stopper.signal);
    return () => stopper.abort();
  }

  /**
   * @template Reply
   * @param {string} method @param {string} path @param {unknown} body @param {T.AnyOptions} [options]
   * @returns {Promise<Reply>}
   */
  async #request(method, path, body, options = {}) {
    const upload = body instanceof Blob;
    const headers = authorised(this);
    if (method !== "GET" || options.key) headers.set("Idempotency-Key", options.key ?? randomKey());
    if (options.version !== undefined) headers.set("If-Match", `"${options.version}"`);
    if (body !== undefined) {
      headers.set("Content-Type", upload ? body.type || "application/octet-stream" : "application/json");
    }
    const request = { method, headers, body: upload ? body : JSON.stringify(body) };
    // A large file may rightly take minutes.
    const timeout = options.timeout ?? (upload ? 0 : TIMEOUT_MS);
    for (let attempt = 1, unsure = false; ; attempt++) {
      try {
        const signal = timeout ? AbortSignal.timeout(timeout) : null;
        return await contentOf(await accepted(address(this, path, options), { ...request, signal }));
      } catch (error) {
        const problem = asProblem(error);
        // Being told to wait says nothing of an earlier try.
        unsure = problem.unsure ||= unsure && problem.passing;
        const longWait = problem.retryAfter * 1000 > LONGEST_PAUSE_MS;
        if (!problem.passing || longWait || attempt === ATTEMPTS) throw problem;
        await pause(problem, attempt);
      }
    }
  }
}

/**
 * Trade a pairing code for a token. Keep the reply's `token` and `campaign_id`: a code works once.
 * @param {string} url @param {string} code
 * @param {T.Sending} [options] With the same `key`, a second call fetches a reply that was lost.
 */
export function pair(url, code, options) {
  return new Client(url).post("/v1/pair", { code }, options);
}

/** @param {T.Campaign} campaign @param {T.Following} options @param {AbortSignal} stopped */
async function follow(campaign, options, stopped) {
  const { onEvent, onStatus, onSetupChange, view, silence = SILENCE_MS } = options;
  const setup = onSetupChange && true;
  let { after, afterId } = options;
  for (let failures = 1; !stopped.aborted; failures++) {
    let connected = false;
    try {
      const url = address(campaign, "stream", { query: { after, after_id: afterId, view, setup } });
      for await (const { name, id, data, startId } of messages(url, authorised(campaign), silence, stopped)) {
        if (stopped.aborted) return;
        // The first message has no data, only the position that the stream starts from.
        if (!connected) onStatus?.({ state: "connected", position: Number(id) });
        if (name === "setup_changed") onSetupChange?.();
        const event = !name && data && JSON.parse(data);
        if (event) await deliver(event, onEvent);
        if (id) [after, afterId] = [Number(id), event ? event.id : startId];
        if (connected) failures = 1;
        connected = true;
      }
      throw new Error("the stream ended");
    } catch (error) {
      if (stopped.aborted) return;
      const problem = asProblem(error);
      const final = !problem.passing && problem.status < 500;
      onStatus?.({ state: final ? "stopped" : "disconnected", problem });
      if (final) return;
      await pause(problem, failures);
    }
  }
}

/** @param {T.Event} event @param {T.Following["onEvent"]} listener */
async function deliver(event, listener) {
  try {
    await listener(event);
  } catch (error) {
    console.error(error);
    throw unanswered(`Event ${event.position} could not be handled`, error);
  }
}

/**
 * The messages of one connection, which is dropped if nothing arrives for `silence` milliseconds.
 * @param {string} url @param {Headers} headers @param {number} silence @param {AbortSignal} stopped
 */
async function* messages(url, headers, silence, stopped) {
  const connection = new AbortController();
  const drop = () => connection.abort(new Error("the connection fell silent"));
  /** @template V @param {Promise<V>} arrival */
  const inTime = (arrival) => {
    const watchdog = setTimeout(drop, silence);
    return arrival.finally(() => clearTimeout(watchdog));
  };
  stopped.addEventListener("abort", drop);
  try {
    const reply = await inTime(accepted(url, { headers, signal: connection.signal, cache: "no-store" }));
    const startId = reply.headers.get("Cairnway-After-Id") ?? undefined;
    const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; reader;) {
      const { done, value } = await inTime(reader.read());
      if (done) return;
      const blocks = (rest + value).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const block of blocks) {
        yield { name: field(block, "event"), id: field(block, "id"), data: field(block, "data"), startId };
      }
    }
  } finally {
    stopped.removeEventListener("abort", drop);
    drop();
  }
}

/** @param {string} block @param {string} name */
function field(block, name) {
  const line = block.split("\n").find((each) => each.startsWith(`${name}:`));
  return line?.slice(name.length + 1).trim();
}

/** @param {{url: string, base: string}} client @param {string} path @param {T.AnyOptions} options */
function address({ url, base }, path, { ids = {}, query = {} }) {
  const filled = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(ids[name] ?? ""));
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const each of [value ?? []].flat()) search.append(name, String(each));
  }
  const whole = path.startsWith("/") ? filled : [base, filled].filter(Boolean).join("/");
  return [url + whole, String(search)].filter(Boolean).join("?");
}

/** @param {Caller} caller */
function authorised({ token, member }) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (member !== null) headers.set("Cairnway-Acting-As", member);
  return headers;
}

/**
 * The same caller, at another place.
 * @template {string} Base
 * @param {Caller} caller @param {string} base
 */
function at({ url, token, member }, base) {
  const client = /** @type {Client<Base>} */ (new Client(url, token, base));
  client.member = member;
  return client;
}

/** @param {string} url @param {RequestInit} request */
async function accepted(url, request) {
  const response = await fetch(url, request).catch(async (error) => {
    throw error instanceof TypeError
      ? await unreachable(new URL(url, globalThis.location?.href), error)
      : error;
  });
  if (response.ok) return response;
  const { status, headers } = response;
  const problem = headers.get("Content-Type")?.startsWith("application/problem+json")
    ? await response.json()
    : { type: "about:blank", status, detail: `Something other than Cairnway answered, with ${status}.` };
  throw new Problem(problem, Number(headers.get("Retry-After")) || 0);
}

/** A browser says only "Failed to fetch". Node adds a code. @param {URL} address @param {TypeError} error */
async function unreachable(address, { cause }) {
  const block = globalThis.location && ((await localNetworkBlock(address)) ?? mixedContentBlock(address));
  const code = cause instanceof Error && "code" in cause ? ` (${cause.code})` : "";
  const advice = block ?? `Check your connection, and that it is running at ${address.origin}.`;
  return Object.assign(noAnswer(`No word from Cairnway${code}. ${advice}`), { blocked: Boolean(block) });
}

/**
 * What to do, if the browser keeps this page from calling a local address. It fails such a request just as
 * it does one that nothing answers, and tells no page its addresses, so this goes by the two hosts' names.
 * @param {URL} address
 */
async function localNetworkBlock({ hostname }) {
  if (isLocal(location.hostname) || !isLocal(hostname)) return undefined;
  const own = LOOPBACK.test(hostname) ? "loopback-network" : "local-network";
  const permission = (await permissionTo(own)) ?? (await permissionTo("local-network-access"));
  if (!permission || permission === "granted") return undefined;
  const remedy = isSecureContext
    ? "Allow local network access in this site's settings, beside the address bar."
    : "A page on plain HTTP cannot be allowed to: open this one by HTTPS, or give Cairnway a public address.";
  return `If it is running, this browser has blocked a public page from calling its local address. ${remedy}`;
}

/** @param {URL} address */
function mixedContentBlock({ protocol, hostname }) {
  if (location.protocol !== "https:" || protocol !== "http:" || isLocal(hostname)) return undefined;
  return "A page on HTTPS cannot call a public address by plain HTTP: give Cairnway's https:// address.";
}

/** @param {string} hostname */
function isLocal(hostname) {
  return LOOPBACK.test(hostname) || PRIVATE_ADDRESS.test(hostname) || PRIVATE_NAME.test(hostname);
}

/** Undefined in a browser that has no such permission. @param {string} name */
async function permissionTo(name) {
  try {
    return (await navigator.permissions.query({ name: /** @type {PermissionName} */ (name) })).state;
  } catch {
    return undefined;
  }
}

/** @param {Response} response */
function contentOf(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (response.status === 204) return undefined;
  if (type.startsWith("application/json")) return response.json();
  return /^(text\/|image\/svg)/.test(type) ? response.text() : response.blob();
}

/** @param {unknown} error */
function asProblem(error) {
  return error instanceof Problem ? error : unanswered("No word from Cairnway", error);
}

/** @param {string} what @param {unknown} why */
function unanswered(what, why) {
  return noAnswer(`${what} (${why instanceof Error ? why.message : why}).`);
}

/** @param {string} detail */
function noAnswer(detail) {
  return new Problem({ type: "about:blank", title: "No answer", status: 0, detail });
}

/**
 * Longer after each failure, and uneven, so that a restarted service is not met by everyone at once.
 * @param {Problem} problem @param {number} failures
 */
function pause(problem, failures) {
  const backoff = Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, Math.max(problem.retryAfter * 1000, backoff)));
}

/** A new idempotency key. `crypto.randomUUID` is missing on plain-HTTP pages. */
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
