// The service worker: after one visit the site needs no network.

// site.py puts the site's files here. Their folders are named by their contents.
const FILES = ["app/"];
const PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const addresses = FILES.map((name) => new URL(name, scope).href);
const prefix = `ichigo ${scope} `;
const app = FILES.find((name) => name.startsWith("app"))?.split("/")[0] ?? "";

async function install() {
  const cache = await caches.open(prefix + app);
  const keep = async (/** @type {string} */ address) => {
    const isUnchanging = address.slice(scope.length).includes("/");
    const kept = isUnchanging && (await caches.match(address));
    if (kept) await cache.put(address, kept);
    else await cache.add(new Request(address, { cache: isUnchanging ? "default" : "reload" }));
  };
  await Promise.all([scope, ...addresses].map(keep));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== prefix + app) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** The page itself comes from the network if it can, so a new export shows at once. */
async function page() {
  const kept = await caches.match(scope, { cacheName: prefix + app });
  const fresh = fetch(scope, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((give) => setTimeout(give, PATIENCE_MS, kept));
  return Promise.race([
    fresh.then(
      (it) => (it.ok ? it : kept),
      () => kept,
    ),
    late,
  ]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (address === scope || address === `${scope}index.html`) event.respondWith(page());
  else if (addresses.includes(address)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(event.request)));
  }
});
