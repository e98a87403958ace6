// Serves the version that scripts/offline.js has kept. It holds no version of its own, because a browser replaces its
// service worker once the last tab is closed, which may be in the midst of a game.

const ROOT = registration.scope;
const CACHE = `sequence-companion ${ROOT}`;

async function kept(path) {
  const cache = await caches.open(CACHE);
  const list = await cache.match(`${ROOT}files.json`);
  if (!list || path === "files.json") return list;
  const file = (await list.json()).files.find((each) => each.path === path);
  return file && cache.match(`${ROOT}${path}?${file.sha256}`);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  // Downloads have a query, and go to the network. So has a link that was shared through some apps.
  if (!request.url.startsWith(ROOT) || (search && request.mode !== "navigate")) return;
  const path = (origin + pathname).slice(ROOT.length) || "index.html";
  event.respondWith(kept(path).then((response) => response ?? fetch(request), () => fetch(request)));
});
