// Run Python away from the page, which so never freezes. Messages are answered one at a time.

import { cacheOf, obtain, store } from "./downloads.js";

const ROOT = "/tutor";
const HOST = "ohhell_tutor._web.worker_host";
const tell = (news) => self.postMessage(news);
let config, pyodide, host;
let queue = Promise.resolve();

/** Promise the bytes of each file, and keep it for next time. The page hears how far any download has got. */
function load(what, urls) {
  const total = urls.reduce((sum, url) => sum + config.sizes[url], 0);
  let [got, told] = [0, 0];
  function count(bytes) {
    got += bytes;
    if (got - told > total / 50) tell({ notice: `Downloading ${what}…`, share: Math.min((told = got) / total, 1) });
  }
  return urls.map(async (url) => {
    const response = await obtain(config, url, count);
    const copy = response.clone();
    const bytes = await response.arrayBuffer();
    await store(config, url, async () => copy).catch(() => {}); // The offline copy tries again, and reports.
    return bytes;
  });
}

/** Python's memory once the tutor is imported, which spares a later visit most of its start. */
const snapshots = {
  key: () => `snapshot?${config.isAppleTouch ? "plain" : "gc"}`, // It points at the helpers below, if it had them.
  read: async () => (await (await cacheOf(config)).match(snapshots.key()))?.arrayBuffer(),
  write: async (bytes) => (await cacheOf(config)).put(snapshots.key(), new Response(bytes)),
  drop: async () => (await cacheOf(config)).delete(snapshots.key()),
};

/** WebKit on iOS compiles Pyodide's two small wasm-gc helpers, then can crash in them. Refused, they give way to JavaScript. */
function refuseHelpers() {
  function checked(bytes) {
    const isHelper = bytes.byteLength < 1000 && /Jsv_GetError_import|trampoline_call/.test(new TextDecoder().decode(bytes));
    if (isHelper) throw new WebAssembly.CompileError("wasm-gc is not safe on this device.");
    return bytes;
  }
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

async function start() {
  if (config.isAppleTouch) refuseHelpers();
  const loading = load("the tutor", config.start);
  const files = Object.fromEntries(config.start.map((url, place) => [url.split("/").pop().split("?")[0], loading[place]]));
  const [snapshot] = await Promise.all([snapshots.read().catch(() => undefined), ...loading]);
  tell({ notice: "Starting the tutor…" });

  // Pyodide gets the bytes that were counted, whatever the server calls their type or lets be cached.
  const addresses = [];
  async function asFile(name, type) {
    addresses.push(URL.createObjectURL(new Blob([await files[name]], { type })));
    return addresses.at(-1);
  }
  const plainFetch = fetch;
  const wasm = { headers: { "Content-Type": "application/wasm" } };
  self.fetch = async (url, options) =>
    `${url}`.endsWith("pyodide.asm.wasm") ? new Response(await files["pyodide.asm.wasm"], wasm) : plainFetch(url, options);
  const { loadPyodide } = await import(await asFile("pyodide.mjs", "text/javascript"));
  const { default: createPyodideModule } = await import(await asFile("pyodide.asm.mjs", "text/javascript"));
  // Pyodide would wait for ever for a module that this browser cannot compile.
  if (!snapshot && !WebAssembly.validate(await files["pyodide.asm.wasm"])) throw new WebAssembly.CompileError();
  pyodide = await loadPyodide({
    indexURL: `${new URL(config.runtime, location.href)}`,
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      if (snapshot) module.growMemory(Math.max(snapshot.byteLength, module.HEAP8.length)); // Pyodide leaves no room for it.
      return module;
    },
    stdLibURL: await asFile("python_stdlib.zip", "application/zip"),
    lockFileContents: new TextDecoder().decode(await files["pyodide-lock.json"]),
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  self.fetch = plainFetch;
  pyodide.FS.writeFile("/tutor.zip", new Uint8Array(await files["tutor.zip"]));
  pyodide.runPython(`
import sys, zipfile
sys.dont_write_bytecode = True
zipfile.ZipFile("/tutor.zip").extractall("${ROOT}")
sys.path.insert(0, "${ROOT}")
import ${HOST} as worker_host
worker_host.warm_up()`);
  const memory = snapshot ?? pyodide.makeMemorySnapshot().buffer;
  host = pyodide.runPython("worker_host.WorkerHost()");
  tell({ ready: JSON.parse(host.greeting()) });
  // Without storage, every start is a first one.
  if (!snapshot) snapshots.write(new Blob([memory])).catch(() => {});
  // Pyodide holds on to its settings, and through them to all of these.
  pyodide.FS.unlink("/tutor.zip");
  addresses.forEach(URL.revokeObjectURL);
  structuredClone(null, { transfer: [memory, ...(await Promise.all(loading))] });
}

async function answer(/** @type {Py.Message} */ message) {
  const text = JSON.stringify(message);
  let reply = JSON.parse(host.answer(text));
  while (reply.wants) {
    const what = `the ${reply.wants}`;
    tell({ notice: `Starting ${what}…` });
    try {
      const [wheel] = await Promise.all(load(what, [config.later[reply.wants]]));
      tell({ notice: `Starting ${what}…` });
      pyodide.FS.writeFile("/library.zip", new Uint8Array(wheel));
      pyodide.runPython("worker_host.add_library('/library.zip')");
      reply = JSON.parse(host.answer(text));
    } catch (error) {
      if (error.name !== "DownloadError") throw error;
      const sentence = `The ${reply.wants} could not be downloaded (${error.message}). Check your connection, and try again.`;
      reply = /** @satisfies {Py.Reply} */ ({ reply_to: message.id, turn: message.turn, problem: { kind: "refused", text: sentence } });
    }
    tell({ notice: "" });
  }
  tell({ reply });
}

async function fail({ name, message }) {
  if (!host && name !== "DownloadError") await snapshots.drop().catch(() => {}); // It may be to blame.
  tell({ failed: { name, message } });
}

self.onmessage = ({ data }) => {
  config ??= data.config;
  queue = queue.then(() => (data.config ? start() : answer(data.message))).catch(fail);
};
