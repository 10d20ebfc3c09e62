import "./attention.js";
import "./buttons.js";
import "./countdown.js";
import "./keys.js";
import "./moves.js";
import "./narrator.js";
import "./talk.js";
import "./welcome.js";
import { connect } from "./connection.js";
import { room } from "./room.js";

// The hint and the seat link are fetched into one dialog, which must not show the last one.
room.addEventListener("htmx:config:request", ({ detail }) => {
  detail.ctx.request.headers["X-CSRFToken"] = room.dataset.csrf;
  document.getElementById("aside-content").textContent = "One moment…";
});
room.addEventListener("htmx:error", () => {
  document.getElementById("aside-content").textContent = "The site did not answer. Try again in a moment.";
});

connect();
