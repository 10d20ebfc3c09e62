// How the page is connected, and the notice that says when it cannot play.
import { WORDS } from "../words.js";
import { $, emit, room } from "./room.js";

export const connection = {
  mode: "starting", // Then "socket", "polling" or "offline".
  trouble: "", // Why the server can take no move just now.
};

export function setConnection(mode, trouble = "") {
  Object.assign(connection, { mode, trouble });
  const text = trouble || (mode === "offline" ? WORDS.reconnecting : "");
  if ($("#connection").textContent !== text) $("#connection").textContent = text;
  room.dataset.connection = mode;
  if (room.hasAttribute("data-offline") !== Boolean(text)) {
    room.toggleAttribute("data-offline", Boolean(text));
    emit("answer", {});
  }
}
