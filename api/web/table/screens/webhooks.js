// Sending the public story to Discord, or to a program of the GM's own.

import { unless } from "../../client/leaving.js";
import { choiceField, flagField, textField } from "../forms/fields.js";
import { holding } from "../forms/validity.js";
import { action, button, copyable, entry, hint, keyed, panel, report, row, tag } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { timeOf } from "../parts/words.js";

/** @import { Api, Seat } from "../types.js" */

const FORMATS = [
  { value: "discord", label: "A Discord channel" },
  { value: "standard", label: "A program (Standard Webhooks)" },
];
// Longer than the service may wait for the listener, or the client would give up and send it again.
const TEST_MS = 40_000;
const TITLE = "Discord and webhooks";
const SOONEST_LOOK_MS = 1_000;
const LATEST_LOOK_MS = 30_000;

let nextLook = 0;

/** @param {Seat} seat */
export async function webhooksPanel(seat) {
  const webhooks = await seat.campaign.all("webhooks");
  watch(seat, webhooks);
  return panel(
    TITLE,
    hint("Send what players see to a Discord channel or a program, as it happens. Secrets are never sent."),
    webhooks.map((webhook) => webhookLine(seat, webhook)),
    row(button("Add a webhook", () => askWebhook(seat))),
  );
}

/**
 * The stream says nothing of how a delivery goes, so while one is owed and the panel is shown, it looks again.
 * @param {Seat} seat @param {Api["Webhook"][]} shown
 */
function watch(seat, shown) {
  clearTimeout(nextLook);
  const owing = shown.filter(({ waiting, stopped }) => waiting && !stopped);
  if (!owing.length) return;
  const waits = owing.map(({ retry_at }) => (retry_at ? Date.parse(retry_at) - Date.now() : 0));
  const look = async () => {
    if (!document.querySelector(`.panel[data-key="${TITLE}"]`)) return;
    const now = await seat.campaign.all("webhooks");
    return JSON.stringify(now) === JSON.stringify(shown) ? watch(seat, shown) : seat.refresh();
  };
  const ms = Math.max(SOONEST_LOOK_MS, Math.min(LATEST_LOOK_MS, ...waits));
  // With the connection down, the banner says so, and reconnecting refreshes.
  nextLook = window.setTimeout(() => look().catch(() => {}), ms);
}

/** @param {Seat} seat @param {Api["Webhook"]} webhook */
function webhookLine(seat, webhook) {
  const { id, name, stopped, retry_at } = webhook;
  const about = (/** @type {string} */ verb) => ({ "aria-label": `${verb} ${name}`, "data-key": verb });
  const trouble = stopped ? "Stopped" : retry_at && "Failing";
  const resume = stopped ? "Resume" : "Retry";
  const line = entry(
    [name, " ", trouble && tag(trouble, "bad")],
    stateOf(webhook).filter(Boolean).join(" "),
    trouble && button(resume, () => askResumption(seat, webhook, resume), about(resume)),
    action("Test", () => sendTest(seat, id), about("Test")),
    button("Remove", () => askRemoval(seat, webhook), about("Remove")),
  );
  return keyed(id, line);
}

/** @param {Api["Webhook"]} webhook */
function stateOf({ stopped, retry_at, last_result, created_by, created_at }) {
  return [
    stopped,
    last_result ? `Last try, ${timeOf(last_result.at)}: ${last_result.detail}` : "Nothing sent yet.",
    retry_at && `Next try, ${timeOf(retry_at)}.`,
    `Added by ${created_by}, ${timeOf(created_at)}.`,
  ];
}

/** @param {Seat} seat @param {string} id */
async function sendTest(seat, id) {
  const options = { ids: { webhook_id: id }, timeout: TEST_MS };
  const { ok, detail } = await seat.campaign.post("webhooks/{webhook_id}/test", undefined, options);
  notify(ok ? "done" : "trouble", ok ? "The test got through." : `The test failed. ${detail}`);
  await seat.refresh();
}

/** @param {Seat} seat */
function askWebhook(seat) {
  const format = choiceField({ label: "Send to" }, "discord", FORMATS);
  const where =
    "In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. It is never shown again.";
  const url = textField({ label: "URL", about: where, required: true }, "");
  const name = textField({ label: "Name", about: "To know it by, such as the channel's." }, "");
  const isSigned = () => format.read() === "standard";
  void ask({
    seat,
    title: "Add a webhook",
    content: [format.element, holding(url.element, "url"), holding(name.element, "name")],
    verb: "Add",
    send: (sending) =>
      seat.campaign.post(
        "webhooks",
        { url: url.read() ?? "", format: isSigned() ? "standard" : "discord", name: name.read() ?? null },
        sending,
      ),
    // A program cannot check a test until it has the secret.
    done: ({ id, secret }) => (isSigned() ? showSecret(secret) : void sendTest(seat, id).catch(report)),
  });
}

/** @param {string} secret */
function showSecret(secret) {
  const use = hint("Your program checks each message's signature with it. It is shown only now.");
  void ask({ title: "The webhook's secret", content: [copyable("Secret", secret), use] });
}

/** @param {Seat} seat @param {Api["Webhook"]} webhook @param {string} verb */
function askResumption(seat, { id, name, waiting, created_by }, verb) {
  const ids = { webhook_id: id };
  const about = `Events waiting: ${waiting.toLocaleString()}.`;
  const skip = flagField({ label: "Skip what it has missed", about }, false);
  void ask({
    seat,
    title: `${verb} ${name}?`,
    content: [
      h("p", {}, `The story goes on to the URL that ${created_by} gave.`),
      waiting > 0 && skip.element,
    ],
    verb,
    send: (sending) =>
      seat.campaign.post(
        "webhooks/{webhook_id}/resume",
        { skip_waiting: Boolean(skip.read()) },
        { ...sending, ids },
      ),
  });
}

/** @param {Seat} seat @param {Api["Webhook"]} webhook */
function askRemoval(seat, { id, name }) {
  const ids = { webhook_id: id };
  void ask({
    seat,
    title: `Remove ${name}?`,
    content: h("p", {}, "Nothing more is sent there. What has been sent stays."),
    verb: "Remove",
    send: (sending) => unless(404, seat.campaign.delete("webhooks/{webhook_id}", { ...sending, ids })),
  });
}
