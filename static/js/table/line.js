// How the page is connected, and what it does with a frame, whichever way that came.
import { refuse } from "./notices.js";
import { $, emit, room } from "./room.js";

export const line = {
  mode: "starting", // Then "socket", "polling" or "offline".
  trouble: "", // Why the server can take no move just now.
};

export function show(mode, trouble = "") {
  Object.assign(line, { mode, trouble });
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
  history.replaceState({ ...history.state, reloadedFor: build }, "");
  location.reload();
}

export function afterSwap(frame) {
  if (frame.version !== undefined) {
    room.dataset.version = frame.version;
    emit("update", { whole: Boolean(frame.build) && !frame.following, now: frame.now });
  }
  if (frame.build) reloadIfOutdated(frame.build);
  if (frame.refused) refuse(frame.refused);
  if (frame.refused || frame.done) emit("answer", frame);
}
