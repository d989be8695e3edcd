// Things that a person keeps, as `_progress/store/kept.py` describes them.

import { KEPT, transact, VERSIONS } from "./database.js";

/** Whether this is the later of two versions. Nothing comes after a deletion. @param {Py.Kept} thing @param {Py.Kept} held */
const outdates = (thing, held) => !held || (held.text !== "" && (thing.text === "" || thing.version > held.version));

export function createKept() {
  const known = new Map(); // the version of each thing that Python has had from this page, or given it
  let kinds = ["profile"];

  const versions = async () => (await transact(KEPT, "readonly", (store) => store.get(VERSIONS))).result;

  /** Note the kinds that Python wants, and say whether any is new. @param {string[]} wanted */
  function want(wanted) {
    const before = kinds.length;
    kinds = [...new Set([...kinds, ...wanted])];
    return kinds.length > before;
  }

  /** The things that have changed since Python last heard. */
  async function news() {
    const isNews = ([key, version]) => kinds.includes(key.split("/")[0]) && known.get(key) !== version;
    const keys = Object.entries(await versions()).filter(isNews).map(([key]) => key);
    if (!keys.length) return [];
    /** @type {Py.Kept[]} */
    const things = (await transact(KEPT, "readonly", (store) => keys.map((key) => store.get(key)))).map(({ result }) => result);
    for (const { key, version } of things) known.set(key, version);
    return things;
  }

  /** Store a version, unless another tab has stored a later one. Python then hears of that. @param {Py.Kept} thing */
  function write(thing) {
    const { key } = thing;
    return transact(KEPT, "readwrite", (store) => {
      const [held, listed] = [store.get(key), store.get(VERSIONS)];
      listed.onsuccess = () => {
        const /** @type {Py.Kept | undefined} */ before = held.result;
        if (!outdates(thing, before)) return void known.delete(key);
        const version = Math.max(thing.version, (before?.version ?? 0) + 1);
        store.put({ ...thing, version }, key);
        store.put({ ...listed.result, [key]: version }, VERSIONS);
        known.set(key, version);
      };
    });
  }

  return { want, news, write, versions };
}
