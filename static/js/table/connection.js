// The line to the server: a socket when there is one, and POST with polling when there is not.
// A message is sent now or not at all, so a tap made offline can never arrive later.
import { afterSwap, line } from "./line.js";
import { hurryPoll, pollIfDue, post } from "./polling.js";
import { room } from "./room.js";
import { expectAnswer, isSlowToOpen, ping, watchSocket } from "./socket.js";

const WATCH_MS = 200;

const lost = (text) => afterSwap({ refused: text });

room.addEventListener("htmx:ws:before:message:outgoing", async (event) => {
  const { message } = event.detail;
  message.data = JSON.stringify(message.values);
  if (line.mode === "socket" && !line.trouble) return expectAnswer();
  event.preventDefault();
  if (line.mode === "offline" || line.trouble) lost(line.trouble || "You are offline, so nothing was sent.");
  else if (!(await post(room.dataset.send, message.data))) lost("No answer came. Look at the table before you try again.");
});

function watch() {
  if (line.mode !== "starting" || isSlowToOpen()) pollIfDue();
  watchSocket();
}

function wake() {
  if (document.hidden) return;
  hurryPoll();
  ping();
  watch();
}

export function connect() {
  htmx.process(room);
  room.dispatchEvent(new Event("open-socket"));
  setInterval(watch, WATCH_MS);
  addEventListener("online", wake);
  addEventListener("offline", ping);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", wake);
}
