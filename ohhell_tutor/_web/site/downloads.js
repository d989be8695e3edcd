// The site's files, each downloaded once and kept whole. The service worker serves from the same cache.

/** Every build has a cache, whose name `offline.js` knows too. */
export const cacheOf = (config) => caches.open(`ohhell-tutor ${new URL(".", location.href)} ${config.build}`);

const CUT_SHORT = "it was cut short";
const failure = (url, { message }) =>
  Object.assign(new Error(`${url.split("?")[0].split("/").pop() || "index.html"}: ${message}`), { name: "DownloadError" });

async function download(url, size, onBytes, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`error ${response.status}`);
  const counted = new TransformStream({ transform: (chunk, out) => (onBytes(chunk.length), out.enqueue(chunk)) });
  const bytes = await new Response(response.body.pipeThrough(counted)).arrayBuffer().catch(() => null);
  // A server that names no length can stop part way unnoticed. Only our own files' sizes are certain.
  if (!bytes || (response.type === "basic" && bytes.byteLength < size)) throw new Error(CUT_SHORT);
  return new Response(bytes, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

/** A file of this build, from any build's cache or else the network. `onBytes` hears only of the network. */
export async function obtain(config, url, onBytes = (/** @type {number} */ count) => void count) {
  const kept = await globalThis.caches?.match(url).catch(() => null);
  const attempt = (options) => download(url, config.sizes[url], onBytes, options);
  try {
    return kept ?? (await attempt().catch(() => attempt({ cache: "reload" }))); // The browser may have kept a part.
  } catch (error) {
    throw failure(url, error);
  }
}

/** For a worker whose Python is in the middle of a click, and so cannot wait for a promise. */
export function downloadNow(config, url) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
  try {
    request.open("GET", url, false);
    request.send();
  } catch {
    throw failure(url, new Error("the connection failed"));
  }
  if (request.status !== 200) throw failure(url, new Error(`error ${request.status}`));
  const isOurs = new URL(request.responseURL).origin === location.origin;
  if (!isOurs || request.response.size >= config.sizes[url]) return request.response;
  obtain(config, url).catch(() => {}); // It replaces any part that the browser has kept.
  throw failure(url, new Error(CUT_SHORT));
}

/** Put a file in this build's cache, unless it is there. `read` promises its response. */
export async function store(config, url, read = () => obtain(config, url)) {
  const cache = await cacheOf(config);
  if (!(await cache.match(url))) await cache.put(url, await read());
}
