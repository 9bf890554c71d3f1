// Keeps one whole version of the site. The build puts its RELEASE in front of this file.
const { version, files, packed, unpacker } = RELEASE;
const scope = self.registration.scope;
const cachePrefix = `foothold ${scope} `;
const cacheName = cachePrefix + version;
const addressOf = (path) => new URL(path, scope).href;
let installing = false;
let refilling;

async function download(url, integrity) {
  // The checksum keeps versions from mixing, so the browser's cache is safe to try first.
  const get = (cache) => fetch(url, { cache, integrity });
  try {
    return await get("force-cache").catch(() => get("reload"));
  } catch (error) {
    // Once this version is installed, a file that differs may only mean that the host has moved on.
    if (!installing) throw error;
    // If it arrives whole and fails only its checksum, no retry will help.
    const arrived = await fetch(url, { cache: "force-cache" });
    if (arrived.ok && (await arrived.blob())) {
      new BroadcastChannel(cachePrefix).postMessage(url.slice(scope.length) || "index.html");
    }
    throw error;
  }
}

async function obtain(url, path, integrity) {
  if (!packed[path]) return download(url, integrity);
  return unpack(path, await download(`${url}.xz`, integrity), packed[path]);
}

async function store(cache, path, integrity) {
  const url = addressOf(path);
  if (await cache.match(url)) return;
  // A folder is named for its content, so an older version's copy is the same file.
  const kept = /^\w+-[0-9a-f]+\//.test(path) && (await caches.match(url));
  await cache.put(url, kept || (await obtain(url, path, integrity)));
}

async function fill() {
  importScripts(unpacker);
  const cache = await caches.open(cacheName);
  await Promise.all(Object.entries(files).map(([path, hash]) => store(cache, path, hash)));
}

async function install() {
  installing = true;
  await fill();
  installing = false;
}

// Any site on this origin can delete the cache, or some of it.
async function isWhole() {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  return Object.keys(files).every((path) => kept.has(addressOf(path)));
}

// Fetches whatever is missing, and tells the page whether this version now works offline.
async function refill(port) {
  if (!(await isWhole())) {
    refilling ??= fill().catch(() => {}); // The answer says that it failed.
    await refilling;
    refilling = undefined;
  }
  port.postMessage({ version, whole: await isWhole() });
}

async function activate() {
  await self.clients.claim();
  if (self.registration.installing || self.registration.waiting) return;
  const old = (await caches.keys()).filter((n) => n.startsWith(cachePrefix) && n !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = [scope, `${scope}index.html`].includes(origin + pathname);
  const cached = await caches.match(isPage ? scope : request.url, { cacheName, ignoreVary: true });
  // The host may no longer have the files that this page lacks, but it has those of its own page.
  if (cached && isPage && !(await isWhole())) return fetch(request).catch(() => cached);
  return cached ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === "refill" ? refill(event.ports[0]) : self.skipWaiting()),
);
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
