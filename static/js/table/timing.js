// How long the page waits, in milliseconds. The tests' stand-in for a page reads these lines too.
export const CHECK_MS = 200;
export const IDLE_MS = 5000; // After this much silence, ping.
export const SLOW_MS = 1500; // With no reply in this long, say "Reconnecting".
export const DEAD_MS = 5000; // And after this long, give the socket up. A busy server is slow, not dead.
export const CONNECT_MS = 6000;
export const FIRST_RETRY_MS = 200;
export const MAX_RETRY_MS = 700;
export const MAX_SLOW_RETRY_MS = 10000;
export const POLL_MS = 800;
export const MAX_POLL_MS = 4000;
export const POST_MS = 6000;

/** So that pages which lost the server together do not come back together. */
export const jitter = (ms) => ms * (0.7 + 0.6 * Math.random());

/** A device's clock can step back, which must not stop the page for that long. */
export const since = (time) => Math.abs(Date.now() - time);
