// Keeps the app's data folder in IndexedDB, as file-blocks.js cuts it. The page also holds it in memory, so a worker
// can be restarted with the game even where the browser stores nothing.

/** Milliseconds before a write that failed is tried again, unless a move comes first. */
const RETRY = 15000;

/** Each block's bytes, by its key. */
const blocks = new Map();
const unsaved = new Set();
let database = null;
let writable = true;
/** What another tab held and couldn't store. */
let inherited = null;
let loaded = false;
let writing = Promise.resolve();
let retry = 0;

export const storage = {
  blocks,
  /** "full", "refused", or "" while all is stored. */
  trouble: "",
  onTrouble() {},

  async load() {
    try {
      const read = (store) => [store.getAllKeys(), store.getAll()];
      const [names, contents] = await transact("readonly", read).catch(() => transact("readonly", read));
      names.result.forEach((name, index) => blocks.set(name, contents.result[index]));
    } catch (error) {
      // Games may be there that couldn't be read, and a new history must not take their place.
      writable = false;
      report("refused", error);
    }
    // Nor may the history of a tab that couldn't read them.
    if (inherited && (inherited.writable || !writable || !blocks.size)) {
      const gone = Object.fromEntries([...blocks.keys()].map((key) => [key, null]));
      this.change({ ...gone, ...Object.fromEntries(inherited.blocks) });
    }
    [inherited, loaded] = [null, true];
  },

  /** What only this page holds, if anything. */
  get unstored() {
    return unsaved.size || this.trouble ? { blocks, writable } : inherited;
  },

  /** Takes another tab's `unstored`, for `load`. */
  inherit(unstored) {
    if (!loaded) inherited = unstored;
  },

  /** Takes the bytes of each changed block, and null for one that is gone. */
  change(changes) {
    for (const [name, content] of Object.entries(changes)) {
      if (content) blocks.set(name, content);
      else blocks.delete(name);
      unsaved.add(name);
    }
    if (unsaved.size) this.flush();
  },

  /** Gives what is `unstored` after a last try. */
  async close() {
    await this.flush();
    const { unstored } = this;
    writable = false;
    return unstored;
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
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files");
      // The browser has erased the lot, and a few blocks make no file.
      for (const key of blocks.keys()) unsaved.add(key);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact(mode, work) {
  try {
    database ??= await open();
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction("files", mode, { durability: "strict" });
      transaction.onabort = () => reject(transaction.error);
      try {
        const requests = work(transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(requests);
      } catch (error) {
        // Some of a change's blocks would damage the file.
        transaction.abort();
        throw error;
      }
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
  const keys = new Set();
  const save = (store) => {
    for (const key of unsaved) keys.add(key);
    unsaved.clear();
    for (const key of keys) blocks.has(key) ? store.put(blocks.get(key), key) : store.delete(key);
  };
  try {
    await transact("readwrite", save).catch(() => transact("readwrite", save));
    report("");
  } catch (error) {
    for (const key of keys) unsaved.add(key);
    report(error?.name === "QuotaExceededError" ? "full" : "refused", error);
    retry = setTimeout(() => storage.flush(), RETRY);
  }
}
