// htmx opens and reopens the socket. This finds out when one that looks open is dead.
import { afterSwap, line, show } from "./line.js";
import { pollIfDue, putOffPoll } from "./polling.js";
import { room } from "./room.js";

const QUIET_MS = 5000; // Silence for this long earns a ping...
const ANSWER_MS = 1500; // ...and no answer in this long means that the socket is dead.
const CONNECT_MS = 6000;
const SLOW_RETRY_MS = 10000;
// As in tables/live/hub.py.
const [RECONNECT, GONE, REFUSED] = [4000, 4404, 4429];

let connection; // htmx's record of the socket.
let heardAt = Date.now();
let askedAt = null;
let triedAt = Date.now();

const send = (message) => connection.socket.send(JSON.stringify(message));

export const expectAnswer = () => (askedAt ??= Date.now());
export const isSlowToOpen = () => Date.now() - triedAt > ANSWER_MS;

export function ping() {
  if (line.mode !== "socket") return;
  expectAnswer();
  send({ do: "ping" });
}

function replace() {
  // Closing a dead socket can take a minute, so tell htmx that it has closed already.
  connection.socket.dispatchEvent(new CloseEvent("close", { code: RECONNECT }));
}

export function watchSocket() {
  const now = Date.now();
  if (line.mode === "socket") {
    if (askedAt && now - askedAt > ANSWER_MS) replace();
    else if (!askedAt && now - heardAt > QUIET_MS) ping();
  } else if (connection?.socket?.readyState === WebSocket.CONNECTING) {
    if (now - triedAt > CONNECT_MS + connection.config.reconnectMaxDelay) replace();
  }
}

room.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  clearTimeout(connection.timer);
  triedAt = Date.now();
});

room.addEventListener("htmx:ws:close", ({ detail }) => {
  if (detail.code === GONE) return location.reload();
  // While polling works, or after a refusal, there is no hurry to try a socket again.
  const slowly = line.mode === "polling" || detail.code === REFUSED;
  connection.config.reconnectMaxDelay = slowly ? SLOW_RETRY_MS : htmx.config.ws.reconnectMaxDelay;
  if (slowly) connection.attempt += 2;
  askedAt = null;
  if (line.mode === "socket") putOffPoll(); // After a deploy the socket is back before a poll is due.
  if (line.mode === "socket" || line.mode === "starting") show("offline", line.trouble);
  pollIfDue();
});

room.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  const frame = JSON.parse(detail.message.data);
  [heardAt, askedAt] = [Date.now(), null];
  if (frame.beat) send({ do: "echo", beat: frame.beat });
  if (frame.build) show("socket");
  if (frame.trouble !== undefined) show(line.mode, frame.trouble);
  afterSwap(frame);
});
