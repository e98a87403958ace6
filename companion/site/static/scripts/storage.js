// Keeps the app's data folder in IndexedDB, file for file. The page also holds every file in memory, so a worker can
// be restarted with the game even where the browser stores nothing.

/** Milliseconds before a write that failed is tried again, unless a move comes first. */
const RETRY = 15000;

/** Each file's bytes, by its name. */
const files = new Map();
const unsaved = new Set();
let database = null;
let writable = true;
let writing = Promise.resolve();
let retry = 0;

export const storage = {
  files,
  /** "full", "refused", or "" while all is stored. */
  trouble: "",
  onTrouble() {},

  async load() {
    try {
      const read = (store) => [store.getAllKeys(), store.getAll()];
      const [names, contents] = await transact("readonly", read).catch(() => transact("readonly", read));
      names.result.forEach((name, index) => files.set(name, contents.result[index]));
    } catch (error) {
      // Games may be there that couldn't be read, and a new history must not take their place.
      writable = false;
      report("refused", error);
    }
  },

  /** Takes the bytes of each changed file, and null for one that is gone. */
  change(changes) {
    for (const [name, content] of Object.entries(changes)) {
      if (content) files.set(name, content);
      else files.delete(name);
      unsaved.add(name);
    }
    if (unsaved.size) this.flush();
  },

  close() {
    writable = false;
  },

  /** Gives whether everything is stored. */
  async flush() {
    await (writing = writing.then(write));
    return unsaved.size === 0;
  },
};

function report(trouble, error) {
  if (error) console.warn(error);
  if (trouble === storage.trouble) return;
  storage.trouble = trouble;
  storage.onTrouble();
}

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("sequence-companion", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact(mode, work) {
  try {
    database ??= await open();
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction("files", mode, { durability: "strict" });
      const requests = work(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(requests);
      transaction.onabort = () => reject(transaction.error);
      // A tab that closes now aborts only what isn't committed.
      transaction.commit();
    });
  } catch (error) {
    // Safari drops the connection of a page that has slept, so the next try opens another.
    database?.close();
    database = null;
    throw error;
  }
}

async function write() {
  if (!writable || !unsaved.size) return;
  clearTimeout(retry);
  const names = [...unsaved];
  unsaved.clear();
  const save = (store) => names.map((name) => (files.has(name) ? store.put(files.get(name), name) : store.delete(name)));
  try {
    await transact("readwrite", save).catch(() => transact("readwrite", save));
    report("");
  } catch (error) {
    // The browser may have erased the lot, so all is written again.
    for (const name of [...names, ...files.keys()]) unsaved.add(name);
    report(error?.name === "QuotaExceededError" ? "full" : "refused", error);
    retry = setTimeout(() => storage.flush(), RETRY);
  }
}
