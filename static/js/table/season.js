// Fetches the link's season between games. The server sends none to somebody who may not see it.
import { $, onUpdate, stage } from "./room.js";

const box = $("#season");
let shown = null;

async function load() {
  const wanted = $("#state i").dataset.season;
  if (!wanted || wanted === shown || !["lobby", "final", "board"].includes(stage())) return;
  shown = wanted;
  const response = await fetch(box.dataset.from).catch(() => null);
  if (response?.ok) box.innerHTML = await response.text();
  else shown = null;
}

onUpdate(load);
