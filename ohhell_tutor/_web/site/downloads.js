// The site's files, each downloaded once and kept whole. The service worker serves from the same cache.

/** Every build has a cache, whose name `offline.js` knows too. */
export const cacheOf = (config) => caches.open(`ohhell-tutor ${new URL(".", location.href)} ${config.build}`);

async function download(url, size, onBytes, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`error ${response.status}`);
  const counted = new TransformStream({ transform: (chunk, out) => (onBytes(chunk.length), out.enqueue(chunk)) });
  const bytes = await new Response(response.body.pipeThrough(counted)).arrayBuffer().catch(() => null);
  // A server that names no length can stop part way unnoticed. Only our own files' sizes are certain.
  if (!bytes || (response.type === "basic" && bytes.byteLength < size)) throw new Error("it was cut short");
  return new Response(bytes, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

/** A file of this build, from any build's cache or else the network. `onBytes` hears only of the network. */
export async function obtain(config, url, onBytes = (/** @type {number} */ count) => void count) {
  const kept = await globalThis.caches?.match(url).catch(() => null);
  const attempt = (options) => download(url, config.sizes[url], onBytes, options);
  try {
    return kept ?? (await attempt().catch(() => attempt({ cache: "reload" }))); // The browser may have kept a part.
  } catch (error) {
    const name = url.split("?")[0].split("/").pop() || "index.html";
    throw Object.assign(new Error(`${name}: ${error.message}`), { name: "DownloadError" });
  }
}

/** Put a file in this build's cache, unless it is there. `read` promises its response. */
export async function store(config, url, read = () => obtain(config, url)) {
  const cache = await cacheOf(config);
  if (!(await cache.match(url))) await cache.put(url, await read());
}
