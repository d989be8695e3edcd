// Keep the browser's copy of the learner's record and things. Python says what to read, store and drop.

import { el, fill } from "../dom.js";
import { KEPT, PLAYING, recall, RECORDS, remember, settingKey, transact, VERSIONS } from "./database.js";

const REFUSED = "This browser is not keeping your progress: its storage is full or switched off. Save a file before you leave.";
const RETRY_MS = 15_000;
const TIDYING = Symbol.for("ohhell-tutor.tidying"); // one queue for all the widgets on a page

// Every browser on an iPhone or iPad is Safari inside. It spares an app on the home screen.
const FORGETFUL = navigator.vendor?.startsWith("Apple") && !navigator["standalone"];
const WEEK_WARNING = "This browser erases your progress after seven days without a visit. Download it from your profile to keep it.";

/** @typedef {Pick<Py.Changes, "put"> & Partial<Py.Changes>} Changes */

const allKeys = async () => (await transact(RECORDS, "readonly", (store) => store.getAllKeys())).result;

async function read(/** @type {string[]} */ keys) {
  const requests = await transact(RECORDS, "readonly", (store) => keys.map((key) => [key, store.get(key)]));
  return Object.fromEntries(requests.map(([key, { result }]) => [key, result]).filter(([, text]) => text !== undefined));
}

/** @param {Changes} changes */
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

/** `ask(value)` promises to wait for Python's reply. */
export function createRecord({ ask }) {
  const [refusal, report] = [0, 1].map(() => el("p.oh-warning", { "aria-live": "polite" }));
  const kept = createKept();
  const badge = el("p.oh-learner", { dir: "auto" });
  const unstored = /** @type {(Changes | Py.Kept)[]} */ ([]);
  let storing = Promise.resolve();
  /** @type {Promise<unknown>} */
  let giving = Promise.resolve();
  /** @type {Promise<unknown>} */
  let telling = Promise.resolve();
  let warning = "";
  let goes = 0;
  let timer, persisting;
  let closed = false;

  /** Whose tab this is. It stays theirs through reloads and lessons, whoever is chosen in another. */
  const learner = () => recall("sessionStorage", settingKey("learner"));
  const adopt = (/** @type {string} */ name) => remember("sessionStorage", settingKey("learner"), name);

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
    if (!refusal.textContent) refusal.textContent = REFUSED;
    retrySoon();
  }

  /** Store these changes and things, after any that failed before. @param {...(Changes | Py.Kept)} changes */
  function store(...changes) {
    unstored.push(...changes);
    return (storing = storing.then(async () => {
      if (!unstored.length) return;
      try {
        for (; unstored.length; unstored.shift()) await ("put" in unstored[0] ? apply(unstored[0]) : kept.write(unstored[0]));
        fill(refusal);
      } catch {
        refused();
      }
    }));
  }

  function say(/** @type {string} */ text) {
    fill(report, text && [text, " ", el("button.oh-dismiss", { onclick: () => fill(report) }, "Dismiss")]);
  }

  /** Act on what a reply says about the record, however late it comes. Promise to have stored it. @param {Py.Reply} reply */
  function hear({ record, changes, kept: things, switched = false, wanted }) {
    if (!record) return;
    if (switched || learner() === null) adopt(record.playing);
    goes = record.goes;
    fill(badge, "Playing as ", record.name || "Guest");
    const isOnlyHere = record.in_file === false && (things.length || changes.some(({ put }) => Object.keys(put).length));
    // Firefox asks the learner about this, so it waits until there is something to lose.
    if (isOnlyHere) persisting ??= navigator.storage?.persist?.();
    const risk = FORGETFUL && isOnlyHere;
    const news = record.warning || (risk || warning === WEEK_WARNING ? WEEK_WARNING : "");
    if (news !== warning) say((warning = news));
    if (record.notice) say(record.notice);
    if (record.behind === true) retrySoon();
    store(...things, ...changes, ...(switched ? [{ put: { [PLAYING]: record.playing } }] : []));
    // A thing may have been refused, since another tab had changed it first.
    if (kept.want(record.kinds) || things.length) giving = Promise.all([giving, tell().then(({ answer }) => answer)]);
    if (wanted?.length) giving = Promise.all([giving, read(wanted).then((take) => ask({ take }), refused)]);
    if (switched) giving = Promise.all([giving, fetchIn().then(() => void given().then(tidy))]);
    return things.length || changes.length ? storing : null;
  }

  /** Tell Python of things that other tabs have changed. A click waits for this, but not for the `answer`. */
  function tell(more) {
    const told = Promise.all([telling, storing]).then(async () => {
      const things = await kept.news().catch(() => (refused(), []));
      return { answer: (things.length || more) && ask({ kept: things, ...more }) };
    });
    return (telling = told);
  }

  /** Give Python whatever it lacks. */
  async function fetchIn() {
    let keys = [];
    await store();
    try {
      keys = await allKeys();
    } catch {
      refused();
    }
    await (await tell({ meet: keys })).answer;
  }

  /** Wait until Python has all that it has asked for, and all that it asks for on seeing that. */
  async function given() {
    for (let last; last !== giving; ) await (last = giving);
  }

  /** Give the browser whatever it lacks. */
  function tidy() {
    const work = async () => {
      if (closed || unstored.length) return;
      await Promise.all([allKeys(), kept.versions()]).then(([keys, versions]) => ask({ tidy: keys, versions }), refused);
      await storing;
    };
    return (globalThis[TIDYING] = (globalThis[TIDYING] ?? Promise.resolve()).then(work));
  }

  async function sync() {
    await fetchIn();
    await given();
    await tidy();
  }

  const onReturn = () => document.hidden || sync();
  const onFocus = () => tell(); // Two windows can both be in view.

  function start() {
    // Python hears nothing until the tab knows whose it is, or its first reply would make it the guest's.
    const recalled = ({ [PLAYING]: last }) => learner() === null && last !== undefined && adopt(last);
    telling = read([PLAYING]).then(recalled, refused);
    document.addEventListener("visibilitychange", onReturn);
    addEventListener("focus", onFocus);
    return fetchIn().then(given);
  }

  function close() {
    closed = true;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", onReturn);
    removeEventListener("focus", onFocus);
  }

  return { node: el("div", {}, refusal, report), badge, learner, goes: () => goes, claim, start, tell, tidy, sync, hear, close };
}

/** Whether this is the later of two versions. Nothing comes after a deletion. @param {Py.Kept} thing @param {Py.Kept} held */
const outdates = (thing, held) => !held || (held.text !== "" && (thing.text === "" || thing.version > held.version));

/** Things that a person keeps, as `_progress/store/kept.py` describes them. */
function createKept() {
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

const MOVES = ["bid", "play"];

/** A bid or card is noted before it is sent, so that a reload cannot lose it while Python thinks.
 * `now.scene` is what is on show. `record` says how many attempts there are. @param {{ scene: Py.Scene }} now */
export function createLastMove(now, record, send) {
  const note = (move) => remember("sessionStorage", settingKey("move"), JSON.stringify(move));

  /** It changes with any move that takes effect, so none is made twice. */
  function moment() {
    const { address, title, table } = now.scene;
    const seats = table?.seats.map(({ bid, won, hand }) => [bid, won, hand.map(({ code }) => code)]);
    return JSON.stringify([address, title, seats, table?.bids.length, record.goes()]);
  }

  async function sendNoting(action, value) {
    if (!MOVES.includes(action)) return send(action, value);
    note({ action, value, moment: moment() });
    return send(action, value, () => note(null));
  }

  /** On a new page, make the move that the last one left unanswered. */
  function resume() {
    const move = JSON.parse(recall("sessionStorage", settingKey("move")));
    note(null);
    if (move?.moment === moment()) sendNoting(move.action, move.value);
  }

  return { send: sendNoting, resume };
}
