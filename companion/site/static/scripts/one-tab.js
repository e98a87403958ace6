// Lets one tab at a time have the stored games, so that none writes over another's moves.

const LOCK = "sequence-companion";

/** Ends once this tab has the games. `onWait` gets the function that takes them over, and `onLost` is for the loser. */
export async function takeTheGames({ onWait, onLost }) {
  let onHeld;
  const held = new Promise((done) => (onHeld = done));
  const queue = new AbortController();
  const request = (options) =>
    navigator.locks.request(LOCK, options, () => {
      onHeld();
      return new Promise(() => {});
    });
  const lost = (error) => {
    // A browser that refuses locks refuses storage too, and then tabs share nothing.
    if (error.name === "AbortError") onLost();
    else onHeld();
  };
  request({ signal: queue.signal }).catch((error) => queue.signal.aborted || lost(error));
  const { pending } = await navigator.locks.query().catch(() => ({ pending: [] }));
  if (pending.some(({ name }) => name === LOCK)) {
    onWait(() => {
      queue.abort();
      request({ steal: true }).catch(lost);
    });
  }
  await held;
}
