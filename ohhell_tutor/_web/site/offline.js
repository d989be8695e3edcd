// The service worker: it serves one whole build, so that the site opens with no network.

// @ts-nocheck This file has a service worker's globals.
const BUILD = "$$build";
const FAMILY = `ohhell-tutor ${self.registration.scope} `;
const OURS = FAMILY + BUILD;
const PATIENCE_MS = 3000;

/** A build takes over only at its own address, which the page gives once it has stored every file. */
async function install() {
  if (location.search !== `?${BUILD}`) throw new Error("This build has not been stored yet.");
  await self.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== OURS);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The newest page, unless the network is down or slow. */
async function page(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => null);
  const soon = await Promise.race([fresh, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
  if (soon && soon.status < 400) return soon;
  return (await caches.match(`./?${BUILD}`, { cacheName: OURS })) ?? (await fresh) ?? Response.error();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isOurPage = ["", "index.html"].includes(request.url.split(/[?#]/)[0].replace(self.registration.scope, ""));
  if (request.mode === "navigate" && isOurPage) event.respondWith(page(request));
  else if (request.method === "GET") event.respondWith(caches.match(request, { cacheName: OURS }).then((kept) => kept ?? fetch(request)));
});
