// The browser's storage: short texts, and a database with one store for the records and one for kept things.
//
// `kept` has each thing under KIND/ID. The kinds are profile (a name), game and each notebook's game-DIGEST
// (a saved game), rules (as in a link), challenge, pad, draft and repository. A deleted thing has no text.
// `records` has up to 500 attempts, as a progress file, under attempts/PROFILE/DIGEST. An unreadable one moves under damaged/.
// localStorage has ohhell-tutor.theme, .deck, .owner and .launches (each Binder launch's database and last time).

import { el } from "../dom.js";

const unsaved = (globalThis[Symbol.for("ohhell-tutor.unsaved")] ??= new Map());

/** A short text. `sessionStorage` is for one tab. @param {"localStorage" | "sessionStorage"} place */
export function recall(place, key) {
  try {
    return unsaved.get(key) ?? globalThis[place].getItem(key);
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} place */
export function remember(place, key, text) {
  try {
    globalThis[place].setItem(key, text);
  } catch {
    unsaved.set(key, text);
  }
  return text;
}

export const DATABASE = "ohhell-tutor";
const OWNER = "ohhell-tutor.owner";
export const KEPT = "kept";
export const RECORDS = "records";
/** Under this key, the kept store lists every thing's version. */
export const VERSIONS = "";
/** Under this key, the records store says who last played. */
export const PLAYING = "playing";
const PATIENCE_MS = 4000;

let databaseName = DATABASE;

/** A hub's users share an origin, so each gets a database. The first to come owns the one with no user in its name. */
export function keepApart(hubUser) {
  if (!hubUser) return;
  const owner = recall("localStorage", OWNER) ?? remember("localStorage", OWNER, hubUser);
  databaseName = owner === hubUser ? DATABASE : `${DATABASE}/${hubUser}`;
}

/** A name for a setting that belongs with this database. */
export const settingKey = (name) => `${databaseName}.${name}`;

/** Version 2 has one bare text of each kind. Each becomes a thing that belongs to everyone here. */
function upgrade(/** @type {IDBObjectStore} */ store) {
  const [kinds, texts] = [store.getAllKeys(), store.getAll()];
  texts.onsuccess = () => {
    const things = kinds.result.map((kind, at) => /** @satisfies {Py.Kept} */ ({ key: `${kind}/first`, text: texts.result[at], owner: "", about: {}, version: 1, time: 0 }));
    store.clear();
    for (const thing of things) store.put(thing, thing.key);
    store.put(Object.fromEntries(things.map(({ key }) => [key, 1])), VERSIONS);
  };
}

/** Run `work(store)` in one transaction, and give its result once that is safely over. */
export async function transact(name, mode, work, inDatabase = databaseName) {
  const database = await new Promise((done, fail) => {
    const request = indexedDB.open(inDatabase, 3);
    request.onupgradeneeded = () => {
      const absent = [KEPT, RECORDS].filter((each) => !request.result.objectStoreNames.contains(each));
      for (const each of absent) request.result.createObjectStore(each);
      upgrade(request.transaction.objectStore(KEPT));
    };
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
    setTimeout(() => fail(new Error("The browser's storage does not answer.")), PATIENCE_MS);
  });
  return new Promise((done, fail) => {
    const transaction = database.transaction(name, mode);
    const result = work(transaction.objectStore(name));
    transaction.oncomplete = () => done(result);
    transaction.onabort = () => fail(transaction.error);
  }).finally(() => database.close());
}

// Binder's launches can share an origin, and nobody logs in. So each asks before it opens earlier work.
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
  databaseName = await (globalThis[CHOICE] ??= choose(launch));
}
