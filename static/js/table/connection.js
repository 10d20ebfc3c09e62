// Sends commands: by socket when there is one, and by POST, with polling, when there is not.
// A command is sent now or not at all, so a tap made offline can never arrive later.
import { WORDS } from "../words.js";
import { onCommand } from "./commands.js";
import { connection } from "./connection-state.js";
import { afterSwap } from "./frames.js";
import { makePollDue, pollIfDue, post } from "./polling.js";
import { room } from "./room.js";
import { checkSocket, closeSocket, doubtSocket, isSocketPromising, openSocket, sendBySocket } from "./socket.js";
import { CHECK_MS } from "./timing.js";

const fail = (reason) => afterSwap({ refused: reason });

async function send(message) {
  if (connection.trouble) fail(connection.trouble);
  else if (connection.mode === "offline") fail(WORDS.offline);
  else if (connection.mode === "socket") sendBySocket(message);
  else if (!(await post(room.dataset.send, JSON.stringify(message)))) {
    fail(WORDS.noAnswer);
  }
}

onCommand(send);

function check() {
  if (connection.mode === "polling" || (connection.mode !== "socket" && !isSocketPromising())) pollIfDue();
  checkSocket();
}

function wake() {
  if (document.hidden) return;
  makePollDue();
  doubtSocket();
  check();
}

export function connect() {
  openSocket();
  setInterval(check, CHECK_MS);
  addEventListener("online", wake);
  addEventListener("offline", doubtSocket);
  addEventListener("pagehide", closeSocket); // A page in the back-forward cache must not count as present.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", wake);
}
