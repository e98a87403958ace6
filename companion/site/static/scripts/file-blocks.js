// Files as blocks, so that a move stores only the few that it has changed.
//
// A file's first block goes by the file's own name. A file that was stored whole is thus one long block, and a version
// that stored files whole finds a database's header there, which tells it to leave the games alone.

/** Bytes: a page of SQLite's. */
const BLOCK = 4096;

const keyOf = (name, index) => (index ? `${name}#${index}` : name);

function* blocksOf(name, blocks) {
  for (let index = 0; blocks.has(keyOf(name, index)); index++) yield blocks.get(keyOf(name, index));
}

/** Each file's bytes by its name, from each block's by its key. */
export function joined(blocks) {
  const names = [...blocks.keys()].filter((key) => !key.includes("#"));
  return new Map(
    names.map((name) => {
      const parts = [...blocksOf(name, blocks)];
      const file = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
      parts.reduce((at, part) => (file.set(part, at), at + part.length), 0);
      return [name, file];
    }),
  );
}

function same(one, other) {
  if (one.length !== other?.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/** Brings `blocks` up to date with a file, which is null if it is gone. Gives those that changed, null if gone. */
export function changedBlocks(name, file, blocks) {
  const count = file ? Math.max(1, Math.ceil(file.length / BLOCK)) : 0;
  const changes = {};
  for (let index = 0; index < count || blocks.has(keyOf(name, index)); index++) {
    const [key, start] = [keyOf(name, index), index * BLOCK];
    if (index >= count) {
      blocks.delete(key);
      changes[key] = null;
    } else if (!same(file.subarray(start, start + BLOCK), blocks.get(key))) {
      blocks.set(key, (changes[key] = file.slice(start, start + BLOCK)));
    }
  }
  return changes;
}
