// The WebSocket: opens it, reconnects with back-off, and detects one that looks open but is dead.
import { connection, setConnection } from "./connection-state.js";
import { afterSwap, swap } from "./frames.js";
import { pollIfDue, postponePoll } from "./polling.js";
import { room } from "./room.js";

const IDLE_MS = 5000; // After this much silence, ping.
const REPLY_MS = 1500; // With no reply in this long, the socket is dead.
const CONNECT_MS = 6000;
const [FIRST_RETRY_MS, MAX_RETRY_MS, MAX_SLOW_RETRY_MS] = [200, 1200, 10000];
// As in tables/live/hub.py. The page reconnects after any other close code.
const [RELOAD, REFUSED] = [4404, 4429];

let socket = null;
let retries = 0;
let startedAt;
let receivedAt;
let unansweredSince = null;
let queue = Promise.resolve();

// A swap is asynchronous, and neither the next frame nor the close may overtake it.
const enqueue = (task) => (queue = queue.then(task).catch(reportError));

function write(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function sendBySocket(message) {
  unansweredSince ??= Date.now();
  write(message);
}

export function ping() {
  if (connection.mode === "socket") sendBySocket({ do: "ping" });
}

async function receive(frame) {
  [receivedAt, unansweredSince] = [Date.now(), null];
  if (frame.content) await swap(frame.content);
  if (frame.beat) write({ do: "echo", beat: frame.beat });
  if (frame.build) setConnection("socket");
  if (frame.trouble !== undefined) setConnection(connection.mode, frame.trouble);
  afterSwap(frame);
}

function reconnect(code) {
  if (code === RELOAD) return location.reload();
  // While polling works, or after a refusal, back off further.
  const slowly = connection.mode === "polling" || code === REFUSED;
  if (slowly) retries += 2;
  const delay = Math.min(FIRST_RETRY_MS * 2 ** retries++, slowly ? MAX_SLOW_RETRY_MS : MAX_RETRY_MS);
  setTimeout(openSocket, delay * (0.7 + 0.6 * Math.random()));

  if (connection.mode === "socket") postponePoll(); // After a deploy the socket is back before a poll is due.
  if (connection.mode !== "polling") setConnection("offline", connection.trouble);
  pollIfDue();
}

// A dead socket's close event can take a minute, so this does not wait for it.
function discardSocket(code) {
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  enqueue(() => reconnect(code));
}

export function openSocket() {
  startedAt = Date.now();
  socket = new WebSocket(location.origin.replace("http", "ws") + room.dataset.socket);
  socket.onopen = () => (retries = 0);
  socket.onmessage = ({ data }) => enqueue(() => receive(JSON.parse(data)));
  socket.onclose = ({ code }) => discardSocket(code);
}

export const closeSocket = () => socket?.close(1000);
export const isSlowToOpen = () => Date.now() - startedAt > REPLY_MS;

export function checkSocket() {
  const now = Date.now();
  if (socket?.readyState === WebSocket.CONNECTING) {
    if (now - startedAt > CONNECT_MS) discardSocket();
  } else if (socket && connection.mode === "socket") {
    if (unansweredSince && now - unansweredSince > REPLY_MS) discardSocket();
    else if (!unansweredSince && now - receivedAt > IDLE_MS) ping();
  }
}
