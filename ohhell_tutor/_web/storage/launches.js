// Binder's launches can share an origin, and nobody logs in. So each asks before it opens earlier work.

import { el } from "../dom.js";
import { DATABASE, KEPT, PLAYING, RECORDS, VERSIONS, transact, useDatabase } from "./database.js";
import { recall, remember } from "./settings.js";

const LAUNCHES = "ohhell-tutor.launches";
const CHOICE = Symbol.for("ohhell-tutor.launch"); // one question for all the widgets on a page

/** @returns {Record<string, {database: string, time: number}>} */
const launches = () => JSON.parse(recall("localStorage", LAUNCHES) ?? "{}");

async function holdsWork(database) {
  const keysOf = async (name) => (await transact(name, "readonly", (store) => store.getAllKeys(), database)).result;
  const keys = await Promise.all([KEPT, RECORDS].map(keysOf)).catch(() => []);
  return keys.flat().some((key) => key !== VERSIONS && key !== PLAYING);
}

/** The databases with work in them, each with when it was last opened, the latest first. */
async function earlierWork() {
  const inOrder = Object.values(launches()).sort((one, other) => one.time - other.time);
  const times = new Map([[DATABASE, 0], ...inOrder.map(({ database, time }) => /** @type {const} */ ([database, time]))]);
  const found = [];
  for (const [database, time] of times) if (await holdsWork(database)) found.push({ database, time });
  return found.sort((one, other) => other.time - one.time);
}

/** Each is known by its time alone, since a name would tell who was here. */
function ask(earlier, fresh) {
  const button = (label, value) => el("button.oh-button", { onclick: () => dialog.close(value), "data-primary": value === fresh }, label);
  const when = (time) => (time ? new Date(time).toLocaleString([], { dateStyle: "full", timeStyle: "short" }) : "an earlier visit");
  const title = "Have you used the tutor on this computer before?";
  const dialog = el(
    "dialog.oh-launch",
    { "aria-label": title, "data-lm-suppress-shortcuts": "true" },
    el(
      "div.oh-root",
      {},
      el("h2.oh-title", {}, title),
      el("p", {}, "This browser holds somebody's work. Open it only if it is yours. Starting afresh leaves it here for them."),
      button("No, start afresh", fresh),
      earlier.map(({ database, time }) => button(`Yes, open my work from ${when(time)}`, database)),
    ),
  );
  document.body.appendChild(dialog).showModal();
  return new Promise((done) => {
    dialog.onclose = () => (dialog.returnValue ? done(dialog.returnValue) : dialog.showModal());
  }).finally(() => dialog.remove());
}

async function choose(launch) {
  let database = launches()[launch]?.database;
  if (!database) {
    const [earlier, fresh] = [await earlierWork(), `${DATABASE}${launch}`];
    database = earlier.length ? await ask(earlier, fresh) : fresh;
  }
  remember("localStorage", LAUNCHES, JSON.stringify({ ...launches(), [launch]: { database, time: Date.now() } }));
  return database;
}

/** Settle which database this launch uses. Nothing may be read from one until then. */
export async function joinLaunch(launch) {
  useDatabase(await (globalThis[CHOICE] ??= choose(launch)));
}
