// A page's line to the service, which a test can cut in the ways that a real one fails.

const line = (window.line = { held: undefined, losing: [], paths: [], pending: 0, heard: 0 });
const realFetch = fetch;
const realTimeout = setTimeout;
const READS = /\/(dry-run|preview|odds|forecast)$/;

/** The stream falls behind, as on a phone that was asleep. */
line.hold = () => void (line.held ??= Promise.withResolvers());
line.release = () => void (line.held?.resolve(), (line.held = undefined));

/** Resolves once the page has heard of this position, and has nothing left to read or draw. */
line.settled = async (position) => {
  for (let quiet = 0; quiet < 3;) {
    await new Promise((resolve) => realTimeout(resolve, 4));
    const busy = line.pending || line.heard < position || document.querySelector("section[aria-busy]");
    quiet = busy ? 0 : quiet + 1;
  }
};

// A short timer is work in hand. The pauses between retries would only slow the test.
window.setTimeout = (work, ms = 0) => {
  if (ms > 50) return realTimeout(work, line.losing.includes("write") && ms <= 2000 ? 1 : ms);
  line.pending++;
  realTimeout(() => line.pending--, ms + 1);
  return realTimeout(work, ms);
};

window.fetch = async (url, request = {}) => {
  const { pathname } = new URL(url, location.href);
  if (pathname.endsWith("/stream")) return gated(await realFetch(url, request));
  const writes = request.method !== "GET" && !READS.test(pathname);
  const kind = pathname.endsWith("/receipt") ? "receipt" : writes ? "write" : "read";
  line.pending++;
  line.paths.push(pathname);
  try {
    const reply = await realFetch(url, request);
    const text = await reply.clone().text();
    if (line.losing.includes(kind)) throw new TypeError("Failed to fetch");
    return Object.assign(reply, { text: async () => text, json: async () => JSON.parse(text) });
  } finally {
    line.pending--;
  }
};

function gated(reply) {
  const transform = async (bytes, stream) => {
    await line.held?.promise;
    stream.enqueue(bytes);
    const ids = [...new TextDecoder().decode(bytes).matchAll(/^id: ?(\d+)/gm)];
    line.heard = Number(ids.at(-1)?.[1] ?? line.heard);
  };
  return new Response(reply.body.pipeThrough(new TransformStream({ transform })), reply);
}
