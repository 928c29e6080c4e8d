/** Keeps the screen on while something is going on, where the browser allows. */

const QUIET_MS = 15 * 60_000;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let quiet = 0;

// A hidden page loses its lock. Safari may give one only for a touch.
document.addEventListener("visibilitychange", () => quiet && stayAwake());
addEventListener("pointerup", () => quiet && stayAwake());

export function stayAwake() {
  clearTimeout(quiet);
  quiet = setTimeout(letSleep, QUIET_MS);
  if (!document.hidden) lock ??= request();
}

async function request() {
  const held = await navigator.wakeLock?.request("screen").catch(() => undefined);
  const forget = () => {
    lock = undefined;
  };
  if (held) held.addEventListener("release", forget);
  else addEventListener("pointerdown", forget, { once: true });
  return held;
}

async function letSleep() {
  (await lock)?.release();
}
