// The WebSocket: opens it, reconnects with back-off, and detects one that looks open but is dead.
import { connection, setConnection } from "./connection-state.js";
import { afterSwap, swap } from "./frames.js";
import { postponePoll } from "./polling.js";
import { room } from "./room.js";
import { CONNECT_MS, DEAD_MS, FIRST_RETRY_MS, IDLE_MS, MAX_RETRY_MS, MAX_SLOW_RETRY_MS, SLOW_MS, jitter, since } from "./timing.js";

// As in tables/live/hub.py. The page reconnects after any other close code.
const [RELOAD, REFUSED] = [4404, 4429];

// Beside the socket: when it was `startedAt` and last `heardAt`, since when it owes a reply and
// with how much `patience`, and whether it has brought the table's screen.
let line = null;
let retries = 0;
let queue = Promise.resolve();

// A swap is asynchronous, and neither the next frame nor the close may overtake it.
const enqueue = (task) => (queue = queue.then(task).catch(reportError));

function write(message) {
  if (line?.socket.readyState === WebSocket.OPEN) line.socket.send(JSON.stringify(message));
}

export function sendBySocket(message) {
  if (line) line.owesSince ??= Date.now();
  write(message);
}

/** After a sleep or a change of network, a socket that does not answer at once is dead. */
export function doubtSocket() {
  if (!line?.heardAt) return;
  line.patience = SLOW_MS;
  sendBySocket({ do: "ping" });
}

async function receive(frame, from) {
  if (frame.content) await swap(frame.content);
  if (frame.beat) write({ do: "echo", beat: frame.beat });
  if (frame.build) [from.hasScreen, retries] = [true, 0];
  const trouble = frame.trouble ?? (frame.build ? "" : connection.trouble);
  setConnection(from.hasScreen ? "socket" : connection.mode, trouble);
  afterSwap(frame);
}

function reconnect(code) {
  if (code === RELOAD) return location.reload();
  // While polling works, or after a refusal, back off further.
  const slowly = connection.mode === "polling" || code === REFUSED;
  if (slowly) retries += 2;
  const delay = Math.min(FIRST_RETRY_MS * 2 ** retries++, slowly ? MAX_SLOW_RETRY_MS : MAX_RETRY_MS);
  setTimeout(openSocket, jitter(delay));
  if (connection.mode !== "polling") setConnection("offline", connection.trouble);
}

// A dead socket's close event can take a minute, so this does not wait for it.
function discardSocket(code) {
  const { socket, hasScreen } = line;
  line = socket.onmessage = socket.onclose = null;
  socket.close();
  if (hasScreen) postponePoll(); // After a deploy the socket is back before a poll is due.
  enqueue(() => reconnect(code));
}

export function openSocket() {
  const socket = new WebSocket(location.origin.replace("http", "ws") + room.dataset.socket);
  const opened = (line = { socket, startedAt: Date.now() });
  socket.onmessage = ({ data }) => {
    Object.assign(opened, { heardAt: Date.now(), owesSince: null, patience: DEAD_MS });
    enqueue(() => receive(JSON.parse(data), opened));
  };
  socket.onclose = ({ code }) => discardSocket(code);
}

export const closeSocket = () => line?.socket.close(1000);

/** The server has spoken on it, or has hardly had the time to. Polls would only add to its load. */
export const isSocketPromising = () => Boolean(line && (line.heardAt || since(line.startedAt) < SLOW_MS));

export function checkSocket() {
  if (!line) return;
  if (!line.heardAt) {
    if (since(line.startedAt) > CONNECT_MS) discardSocket();
  } else if (!line.owesSince) {
    if (since(line.heardAt) > IDLE_MS) sendBySocket({ do: "ping" });
  } else if (since(line.owesSince) > line.patience) discardSocket();
  else if (since(line.owesSince) > SLOW_MS && line.hasScreen) setConnection("offline", connection.trouble);
}
