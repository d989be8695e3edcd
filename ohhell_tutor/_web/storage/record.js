// Keep the browser's copy of the learner's record. Python says what to read, store and drop.

import { el, fill } from "../dom.js";
import { RECORDS, settingKey, transact } from "./database.js";
import { recall, remember } from "./settings.js";

const PLAYING = "playing";
const RETRY_MS = 15_000;
const TIDYING = Symbol.for("ohhell-tutor.tidying"); // one queue for all the widgets on a page

// Every browser on an iPhone or iPad is Safari inside.
const FORGETFUL = navigator.vendor?.startsWith("Apple");
const WEEK_WARNING = "This browser erases your progress after seven days without a visit. Download it from your profile to keep it.";

const allKeys = async () => (await transact(RECORDS, "readonly", (store) => store.getAllKeys())).result;

async function read(keys) {
  const requests = await transact(RECORDS, "readonly", (store) => keys.map((key) => [key, store.get(key)]));
  return Object.fromEntries(requests.map(([key, { result }]) => [key, result]).filter(([, text]) => text !== undefined));
}

function apply({ put, drop = [], needs = [] }) {
  return transact(RECORDS, "readwrite", (store) => {
    for (const [key, text] of Object.entries(put)) store.put(text, key);
    if (!drop.length) return;
    // Another tab may have dropped a batch that this one is counting on.
    store.getAllKeys().onsuccess = ({ target }) => {
      const held = new Set(target.result);
      if (needs.every((key) => held.has(key))) for (const key of drop) store.delete(key);
    };
  });
}

/** `ask(value)` promises Python's reply, or null. `onRefused` is told if the browser will not store. */
export function createRecord({ ask, onRefused }) {
  const node = el("p.oh-warning", { "aria-live": "polite" });
  const badge = el("p.oh-learner", { dir: "auto" });
  const unstored = [];
  let storing = Promise.resolve();
  let giving = Promise.resolve();
  let warning = "";
  let timer;
  let closed = false;

  /** Whose tab this is. It stays theirs through reloads and lessons, whoever is chosen in another. */
  const learner = () => recall("sessionStorage", settingKey("learner"));
  const adopt = (name) => remember("sessionStorage", settingKey("learner"), name);

  /** A new tab begins as whoever last used one, once this browser has chosen anyone. */
  async function claim() {
    const { [PLAYING]: last } = await read([PLAYING]).catch(() => ({ [PLAYING]: undefined }));
    if (last !== undefined && last !== (learner() ?? last)) store({ put: { [PLAYING]: learner() } });
  }

  function retrySoon() {
    clearTimeout(timer);
    if (!closed) timer = setTimeout(sync, RETRY_MS);
  }

  function refused() {
    onRefused(true);
    retrySoon();
  }

  /** Store these changes, after any that failed before. */
  function store(...changes) {
    unstored.push(...changes);
    return (storing = storing.then(async () => {
      if (!unstored.length) return;
      try {
        for (; unstored.length; unstored.shift()) await apply(unstored[0]);
        onRefused(false);
      } catch {
        refused();
      }
    }));
  }

  /** Act on what a reply says about the record, however late it comes. */
  function hear({ record, changes, switched, wanted }) {
    if (!record) return;
    if (wanted?.length) giving = read(wanted).then((take) => ask({ take }), refused);
    if (switched || learner() === null) adopt(record.playing);
    fill(badge, `Playing as ${record.playing || "Guest"}`);
    const risk = FORGETFUL && !record.in_file && changes.some(({ put }) => Object.keys(put).length);
    const news = record.warning || (risk || warning === WEEK_WARNING ? WEEK_WARNING : "");
    if (news !== warning) {
      warning = news;
      fill(node, warning && [warning, " ", el("button.oh-dismiss", { onclick: () => fill(node) }, "Dismiss")]);
    }
    if (record.behind) retrySoon();
    if (switched) store({ put: { [PLAYING]: record.playing } });
    store(...changes);
    if (switched) sync();
  }

  /** Give Python whatever it lacks. */
  async function fetchIn() {
    let keys = [];
    await store();
    try {
      keys = await allKeys();
      const { [PLAYING]: last } = await read([PLAYING]);
      if (learner() === null && last !== undefined) adopt(last);
    } catch {
      refused();
    }
    await ask({ meet: keys });
    await giving;
  }

  /** Give the browser whatever it lacks. */
  function tidy() {
    const work = async () => {
      if (closed || unstored.length) return;
      await allKeys().then((keys) => ask({ tidy: keys }), refused);
      await storing;
    };
    return (globalThis[TIDYING] = (globalThis[TIDYING] ?? Promise.resolve()).then(work));
  }

  async function sync() {
    await fetchIn();
    await tidy();
  }

  const onReturn = () => document.hidden || sync();

  function start() {
    document.addEventListener("visibilitychange", onReturn);
    return fetchIn();
  }

  function close() {
    closed = true;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", onReturn);
  }

  return { node, badge, learner, claim, start, tidy, sync, hear, close };
}
