// A form with `data-command` is not submitted. Its fields become one message.
import { room } from "./room.js";

// A name that occurs more than once, as ticked checkboxes' does, becomes a list.
function serialise(form, submitter) {
  const message = {};
  for (const [name, typed] of new FormData(form, submitter)) {
    const isLocalTime = typed && form.elements[name]?.type === "datetime-local";
    const value = isLocalTime ? new Date(typed).toISOString() : typed;
    message[name] = name in message ? [message[name], value].flat() : value;
  }
  return message;
}

export function onCommand(send) {
  room.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-command]")) return;
    event.preventDefault();
    send(serialise(event.target, event.submitter));
  });
}
