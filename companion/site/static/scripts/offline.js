// Keeps the site's files in the browser, for service-worker.js to serve, and fetches new versions.
//
// A file is kept under its path and hash, so two versions can lie side by side and share what is the same. The kept
// files.json says which of them is in use: replacing it is the whole update.

const ROOT = new URL("..", import.meta.url).href;
const CACHE = `sequence-companion ${ROOT}`;
const LIST = `${ROOT}files.json`;
/** Milliseconds without a byte after which downloads count as failed. Wi-Fi that fades ends none by itself. */
const STALLED = 30000;
const address = (file) => `${ROOT}${file.path}?${file.sha256}`;
/** The speech model is fetched only for those who turn the microphone on. */
const forSpeech = ({ part }) => part === "speech";
const forEveryone = (file) => !forSpeech(file);
const sum = (files) => files.reduce((total, file) => total + file.size, 0);

/** Null where the browser keeps nothing. The app then runs from the network. */
let cache = null;
/** The list of the version that is running. */
let running = null;
let questions = "awaited";

class NoRoom extends Error {}

/** See conditions.py. */
export const installed = () => ({ version: running.version, offline: cache !== null, questions });

async function fetched(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

const newestList = async () =>
  (await fetched(`${LIST}?newest`, { cache: "no-store", signal: AbortSignal.timeout(STALLED) })).json();

async function put(url, content, type) {
  await cache.put(url, new Response(content, { headers: { "Content-Type": type } })).catch((error) => {
    throw new NoRoom(error.message);
  });
}

async function download(file, onBytes, signal) {
  const reader = (await fetched(address(file), { cache: "no-store", signal })).body.getReader();
  const content = new Uint8Array(file.size);
  for (let filled = 0, piece; !(piece = await reader.read()).done; filled += piece.value.length) {
    content.set(piece.value, filled);
    onBytes(piece.value.length);
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (sha256 !== file.sha256) throw new Error(`${file.path} is not the file that the list names`);
  await put(address(file), content, file.type);
}

async function missingOf(files) {
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  return files.filter((file) => !kept.has(address(file)));
}

/** Downloads those of the files that aren't kept yet. What arrives stays, also if another fails. */
async function keep(files, onProgress = () => {}) {
  const missing = await missingOf(files);
  let done = sum(files) - sum(missing);
  // One watch for all, since on a slow network each file waits long for its turn.
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED);
  let timer = watch();
  const onBytes = (count) => {
    clearTimeout(timer);
    timer = watch();
    onProgress((done += count) / sum(files));
  };
  const outcomes = await Promise.allSettled(missing.map((file) => download(file, onBytes, stop.signal)));
  clearTimeout(timer);
  const failure = outcomes.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

async function unlessFull(keeping) {
  try {
    await keeping();
  } catch (error) {
    if (!(error instanceof NoRoom)) throw error;
    // What room there is goes to the games.
    await caches.delete(CACHE);
    cache = null;
  }
}

async function openCache() {
  const { serviceWorker } = navigator;
  const earlier = await serviceWorker.getRegistration(ROOT);
  if (earlier?.scope !== ROOT || !earlier.active) {
    const { installing, waiting } = await serviceWorker.register(`${ROOT}service-worker.js`);
    const fresh = installing ?? waiting;
    while (fresh && fresh.state !== "activated") {
      if (fresh.state === "redundant") throw new Error("The service worker couldn't be installed.");
      await new Promise((done) => fresh.addEventListener("statechange", done, { once: true }));
    }
  }
  return caches.open(CACHE);
}

/** Gets all that following a game needs. Throws if the network fails, and may then be called again. */
export async function install(onProgress) {
  cache ??= (await openCache().catch(console.warn)) ?? null;
  // After a forced reload the page has come from the network, so the kept version is not the one that runs.
  const kept = navigator.serviceWorker?.controller && (await cache?.match(LIST));
  running = kept ? await kept.json() : await newestList();
  if (!cache) return;
  await unlessFull(async () => {
    await keep(running.files.filter((file) => forEveryone(file) && file.part !== "questions"), onProgress);
    if (!kept) await put(LIST, JSON.stringify(running), "application/json");
    if (!(await missingOf(running.files.filter(forEveryone))).length) questions = "kept";
  });
}

export async function installQuestions() {
  try {
    if (cache) await unlessFull(() => keep(running.files.filter(forEveryone)));
    questions = "kept";
  } catch (error) {
    questions = "missed";
    throw error;
  }
}

/** Without room it fails, and leaves the rest of the app where it is. */
export async function installSpeech(onProgress) {
  if (cache) await keep(running.files.filter(forSpeech), onProgress);
}

/** Downloads a newer version, if there is one, and gives the function that switches to it. */
export async function fetchUpdate() {
  if (!cache || !running) return null;
  const newest = await newestList();
  const wanted = new Set([LIST, ...[...running.files, ...newest.files].map(address)]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  if (newest.version === running.version) return null;
  const listens = !(await missingOf(running.files.filter(forSpeech))).length;
  await keep(listens ? newest.files : newest.files.filter(forEveryone));
  return async () => {
    await put(LIST, JSON.stringify(newest), "application/json");
    location.reload();
  };
}
