// The fallback without a socket: commands by POST, and updates by polling.
import { connection, setConnection } from "./connection-state.js";
import { afterSwap, swap } from "./frames.js";
import { room } from "./room.js";

const POLL_MS = 800;
const REPLY_MS = 6000;

let polledAt = 0;
let pollsInFlight = 0;
let posts = 0;
let newestPost = 0;

/** Returns whether the server answered. */
export async function post(url, body) {
  const number = ++posts;
  let frame;
  try {
    const headers = { "X-CSRFToken": room.dataset.csrf, "Content-Type": "application/json" };
    const response = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(REPLY_MS) });
    if ([404, 410].includes(response.status)) location.reload();
    frame = response.headers.has("Retry-After") ? { trouble: room.dataset.databaseDown } : await response.json();
  } catch {
    if (connection.mode !== "socket" && number > newestPost) setConnection("offline");
    return false;
  }
  if (connection.mode === "socket" || number < newestPost) {
    // The screen is newer than this reply, so only its answer matters.
    afterSwap({ done: frame.done, refused: frame.refused });
    return true;
  }
  newestPost = number;
  frame.following = connection.mode === "polling";
  if (frame.content) await swap(frame.content);
  if (connection.mode !== "socket") setConnection("polling", frame.trouble);
  afterSwap(frame);
  return true;
}

export function pollIfDue() {
  // A poll that hangs on a dead connection must not block the next one.
  const wait = pollsInFlight ? 1.5 * POLL_MS : POLL_MS;
  if (connection.mode === "socket" || Date.now() - polledAt < wait) return;
  polledAt = Date.now();
  pollsInFlight++;
  post(room.dataset.poll, connection.mode === "polling" ? room.dataset.version : "").finally(() => pollsInFlight--);
}

export const postponePoll = () => (polledAt = Date.now());
export const makePollDue = () => (polledAt = 0);
