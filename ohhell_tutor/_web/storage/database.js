// The browser's database: one store for the records, and one for kept things.

import { recall, remember } from "./settings.js";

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

export function useDatabase(name) {
  databaseName = name;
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
