// Keep the browser's address in step with the page. Only the known keys are read or written.

/** These follow what is typed, letter by letter, so they add no entry to the history. */
const TYPED_KEYS = ["typed"];

/** `open(parameters)` asks Python for that page, and promises to say when it has answered. */
export function createAddress(keys, open) {
  let /** @type {Record<string, string>} */ current = {};
  let arriving = true; // a page reached through the address adds no entry to the history

  function read() {
    const query = new URLSearchParams(location.search);
    return Object.fromEntries(keys.filter((key) => query.has(key)).map((key) => [key, query.get(key)]));
  }

  const same = (one, other) => keys.every((key) => one[key] === other[key]);

  function write(/** @type {Record<string, string> | undefined} */ address) {
    if (!address) return;
    current = address;
    const changed = keys.filter((key) => read()[key] !== address[key]);
    if (!changed.length) return;
    const url = new URL(location.href);
    for (const key of keys) {
      if (key in address) url.searchParams.set(key, address[key]);
      else url.searchParams.delete(key);
    }
    history[arriving || changed.every((key) => TYPED_KEYS.includes(key)) ? "replaceState" : "pushState"](null, "", url);
  }

  async function follow() {
    if (same(read(), current)) return;
    arriving = true;
    await open(read());
    write(current);
    arriving = false;
  }

  /** Open the page that the address asks for, and only then call `draw`. @param {Record<string, string>} first */
  async function start(first, draw) {
    const asked = Object.keys(read()).length > 0 && !same(read(), first);
    // The front page is opened too, since only a click tells it the time, and so what is due.
    const front = keys.length > 0 && `${Object.keys(first)}` === "page";
    if (asked || front) await open(read());
    draw();
    arriving = false;
    addEventListener("popstate", follow);
  }

  return { start, write, close: () => removeEventListener("popstate", follow) };
}
