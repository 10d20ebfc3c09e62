// Playing without a socket: messages by POST, and news by asking for it.
import { afterSwap, line, show } from "./line.js";
import { room } from "./room.js";

const POLL_MS = 800;
const REPLY_MS = 6000;

let polledAt = 0;
let pollsOut = 0;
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
    if (line.mode !== "socket" && number > newestPost) show("offline");
    return false;
  }
  if (line.mode === "socket" || number < newestPost) {
    // The screen is newer than this reply, so only its answer matters.
    afterSwap({ done: frame.done, refused: frame.refused });
    return true;
  }
  newestPost = number;
  frame.following = line.mode === "polling";
  if (frame.content) await htmx.swap({ sourceElement: room, target: room, swap: "none", text: frame.content });
  if (line.mode !== "socket") show("polling", frame.trouble);
  afterSwap(frame);
  return true;
}

export function pollIfDue() {
  // A poll that went into a tunnel must not hold up the one that will get through.
  const wait = pollsOut ? 1.5 * POLL_MS : POLL_MS;
  if (line.mode === "socket" || Date.now() - polledAt < wait) return;
  polledAt = Date.now();
  pollsOut++;
  post(room.dataset.poll, line.mode === "polling" ? room.dataset.version : "").finally(() => pollsOut--);
}

export const putOffPoll = () => (polledAt = Date.now());
export const hurryPoll = () => (polledAt = 0);
