// The fallback without a socket: commands by POST, and updates by polling, one at a time.
import { connection, setConnection } from "./connection-state.js";
import { afterSwap, swap } from "./frames.js";
import { room } from "./room.js";
import { MAX_POLL_MS, POLL_MS, POST_MS, jitter, since } from "./timing.js";

const FRAME = "application/vnd.lowball+json"; // Any other answer is a proxy's or a router's.

let wait = { from: 0, ms: 0 };
let failures = 0;
let poll = null; // The one in flight.
let posts = 0;
let newestPost = 0;

async function fetchFrame(url, body, request) {
  const timer = setTimeout(() => request.abort(), POST_MS);
  try {
    const headers = { "X-CSRFToken": room.dataset.csrf, "Content-Type": "application/json" };
    const response = await fetch(url, { method: "POST", headers, body, signal: request.signal });
    return response.headers.get("Content-Type") === FRAME ? { ...(await response.json()), ok: response.ok } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Returns the site's answer, if one came. */
export async function post(url, body, request = new AbortController()) {
  const number = ++posts;
  const frame = await fetchFrame(url, body, request);
  if (frame?.reload) location.reload();
  else if (connection.mode === "socket" || number < newestPost) {
    // The screen is newer than this reply, so only its answer matters.
    afterSwap({ done: frame?.done, refused: frame?.refused });
  } else if (!frame?.ok) {
    setConnection("offline", frame?.trouble);
    afterSwap({ refused: frame?.refused });
  } else {
    newestPost = number;
    frame.following = connection.mode === "polling";
    if (frame.content) await swap(frame.content);
    if (connection.mode !== "socket") setConnection("polling", frame.trouble);
    afterSwap(frame);
  }
  return frame;
}

export async function pollIfDue() {
  if (poll || since(wait.from) < wait.ms) return;
  const request = (poll = new AbortController());
  const version = connection.mode === "polling" && !connection.trouble ? room.dataset.version : "";
  const frame = await post(room.dataset.poll, version, request);
  if (poll !== request) return;
  poll = null;
  failures = frame?.ok && !frame.trouble ? 0 : failures + 1;
  postponePoll();
}

export function postponePoll() {
  wait = { from: Date.now(), ms: failures ? jitter(Math.min(POLL_MS * 2 ** failures, MAX_POLL_MS)) : POLL_MS };
}

/** A poll that is in flight may be on a connection that died in the page's sleep. */
export function makePollDue() {
  [poll, failures, wait] = [null, 0, { from: 0, ms: 0 }];
}
