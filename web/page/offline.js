// The service worker, which keeps one version of every file. A new version takes over once the site's tabs are closed.

// web/build fills in these two.
const VERSION = "";
const FILES = [""];

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin, and with it the caches. */
const PREFIX = `impasse ${service.registration.scope} `;

service.addEventListener("install", (event) => {
  const requests = ["./", ...FILES.filter((file) => file !== "./index.html")].map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(requests)));
});

service.addEventListener("activate", (event) => {
  const tidy = async () => {
    const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
    await Promise.all(outdated.map((name) => caches.delete(name)));
    await service.clients.claim();
  };
  event.waitUntil(tidy());
});

service.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/s, "").replace(/\/index\.html$/, "/");
  event.respondWith(caches.match(address, { cacheName: PREFIX + VERSION, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
});
