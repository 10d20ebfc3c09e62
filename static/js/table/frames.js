// Applies a frame from the server, whether it came by socket or by polling.
import { refuse } from "./notices.js";
import { emit, room } from "./room.js";

function reloadIfOutdated(build) {
  // Once for each build, in case old and new workers are serving side by side.
  if (build === room.dataset.build || history.state?.reloadedFor === build) return;
  history.replaceState({ ...history.state, reloadedFor: build }, "");
  location.reload();
}

// Every fragment is out of band, so it names its own target.
export const swap = (text) => htmx.swap({ sourceElement: room, target: room, swap: "none", text });

export function afterSwap(frame) {
  if (frame.version !== undefined) {
    room.dataset.version = frame.version;
    emit("update", { whole: Boolean(frame.build) && !frame.following, now: frame.now });
  }
  if (frame.build) reloadIfOutdated(frame.build);
  if (frame.refused) refuse(frame.refused);
  if (frame.refused || frame.done) emit("answer", frame);
}
