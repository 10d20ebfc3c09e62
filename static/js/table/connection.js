// The line to the server: a socket when there is one, and POST with polling when there is not.
// A message is sent now or not at all, so a tap made offline can never arrive later.
import { refuse } from "./notices.js";
import { $, emit, room } from "./room.js";

const QUIET_MS = 5000; // Silence for this long earns a ping...
const ANSWER_MS = 1500; // ...and no answer in this long means that the socket is dead.
const POLL_MS = 800;
const CONNECT_MS = 6000;
const GONE = 4404;
const REFUSED = 4429;

let connection; // htmx's record of the socket.
let mode = "starting"; // Then "socket", "polling" or "offline".
let trouble = "";
let version = Number(room.dataset.version);
let heardAt = Date.now();
let askedAt = null;
let triedAt = Date.now();
let polledAt = 0;
let pollsOut = 0;
let posts = 0;
let newestPost = 0;

function show(newMode, newTrouble = "") {
  [mode, trouble] = [newMode, newTrouble];
  const text = trouble || (mode === "offline" ? "Reconnecting…" : "");
  if ($("#connection").textContent !== text) $("#connection").textContent = text;
  room.dataset.line = mode;
  if (room.hasAttribute("data-offline") !== Boolean(text)) {
    room.toggleAttribute("data-offline", Boolean(text));
    emit("answer", {});
  }
}

function reloadIfOutdated(build) {
  // Once for each build, in case old and new workers are serving side by side.
  if (build === room.dataset.build || history.state?.reloadedFor === build) return;
  history.replaceState({ reloadedFor: build }, "");
  location.reload();
}

function afterSwap(frame) {
  if (frame.version !== undefined) {
    version = room.dataset.version = frame.version;
    emit("update", { whole: Boolean(frame.build) && !frame.following, now: frame.now });
  }
  if (frame.build) reloadIfOutdated(frame.build);
  if (frame.refused) refuse(frame.refused);
  if (frame.refused || frame.done) emit("answer", frame);
}

// The socket

function ask(message) {
  askedAt ??= Date.now();
  if (message) connection.socket.send(JSON.stringify(message));
}

function replaceSocket() {
  // Closing a dead socket can take a minute, so tell htmx that it has closed already.
  connection.socket.dispatchEvent(new CloseEvent("close", { code: 4000 }));
}

room.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  clearTimeout(connection.timer);
  triedAt = Date.now();
});

room.addEventListener("htmx:ws:close", ({ detail }) => {
  if (detail.code === GONE) return location.reload();
  // While polling works, or after a refusal, there is no hurry to try a socket again.
  const slowly = mode === "polling" || detail.code === REFUSED;
  connection.config.reconnectMaxDelay = slowly ? 10000 : htmx.config.ws.reconnectMaxDelay;
  if (slowly) connection.attempt += 2;
  askedAt = null;
  if (mode === "socket") polledAt = Date.now(); // After a deploy the socket is back before a poll is due.
  if (mode === "socket" || mode === "starting") show("offline", trouble);
  poll();
});

room.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  const frame = JSON.parse(detail.message.data);
  [heardAt, askedAt] = [Date.now(), null];
  if (frame.beat) connection.socket.send(JSON.stringify({ do: "echo", beat: frame.beat }));
  if (frame.build) show("socket");
  if (frame.trouble !== undefined) show(mode, frame.trouble);
  afterSwap(frame);
});

room.addEventListener("htmx:ws:before:message:outgoing", (event) => {
  const { message } = event.detail;
  message.data = JSON.stringify(message.values);
  if (mode === "socket" && !trouble) return ask();
  event.preventDefault();
  if (mode === "offline" || trouble) return lost(trouble || "You are offline, so nothing was sent.");
  post(room.dataset.send, message.data).then((ok) => ok || lost("No answer came. Look at the table before you try again."));
});

function lost(text) {
  afterSwap({ refused: text });
}

// Without a socket

async function post(url, body) {
  const number = ++posts;
  let frame;
  try {
    const headers = { "X-CSRFToken": room.dataset.csrf, "Content-Type": "application/json" };
    const response = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(6000) });
    if ([404, 410].includes(response.status)) location.reload();
    frame = response.headers.has("Retry-After") ? { trouble: room.dataset.databaseDown } : await response.json();
  } catch {
    if (mode !== "socket" && number > newestPost) show("offline");
    return false;
  }
  if (mode === "socket" || number < newestPost) {
    // The screen is newer than this reply, so only its answer matters.
    afterSwap({ done: frame.done, refused: frame.refused });
    return true;
  }
  newestPost = number;
  frame.following = mode === "polling";
  if (frame.content) await htmx.swap({ sourceElement: room, target: room, swap: "none", text: frame.content });
  if (mode !== "socket") show("polling", frame.trouble);
  afterSwap(frame);
  return true;
}

function poll() {
  // A poll that went into a tunnel must not hold up the one that will get through.
  const wait = pollsOut ? 1.5 * POLL_MS : POLL_MS;
  if (mode === "socket" || Date.now() - polledAt < wait) return;
  polledAt = Date.now();
  pollsOut++;
  post(room.dataset.poll, mode === "polling" ? String(version) : "").finally(() => pollsOut--);
}

// Keeping watch

function watch() {
  const now = Date.now();
  if (mode === "socket") {
    if (askedAt && now - askedAt > ANSWER_MS) replaceSocket();
    else if (!askedAt && now - heardAt > QUIET_MS) ask({ do: "ping" });
    return;
  }
  if (mode !== "starting" || now - triedAt > ANSWER_MS) poll();
  if (connection?.socket?.readyState === WebSocket.CONNECTING && now - triedAt > CONNECT_MS + connection.config.reconnectMaxDelay) {
    replaceSocket();
  }
}

function wake() {
  if (document.hidden) return;
  polledAt = 0;
  if (mode === "socket") ask({ do: "ping" });
  watch();
}

export function connect() {
  htmx.process(room);
  room.dispatchEvent(new Event("open-socket"));
  setInterval(watch, 200);
  addEventListener("online", wake);
  addEventListener("offline", () => mode === "socket" && ask({ do: "ping" }));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", wake);
}
