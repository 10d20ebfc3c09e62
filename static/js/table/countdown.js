// Shows the time left. The server decides when it has run out.
import { WORDS, fill } from "../words.js";
import { announce } from "./notices.js";
import { $, isMyTurn, onUpdate, room } from "./room.js";

const URGENT_SECONDS = 10;

let offset = 0; // The server's clock less this device's.
let longest = { ends: null, seconds: 0 };
let warnedOf = null;

export const serverNow = () => Date.now() + offset;

function show() {
  // While the line is down the page cannot know: a turn may have ended, or an outage be given back.
  const { turnEnds, bankEnds } = room.hasAttribute("data-offline") ? {} : $("#state i").dataset;
  const now = serverNow();
  const inBank = now >= turnEnds && bankEnds > turnEnds;
  const ends = inBank ? bankEnds : turnEnds;
  const seconds = ends ? Math.max(0, (ends - now) / 1000) : 0;
  if (longest.ends !== ends) longest = { ends, seconds };

  const urgent = Boolean(ends) && bankEnds - now < URGENT_SECONDS * 1000;
  const text = ends ? fill(inBank ? WORDS.inBank : WORDS.seconds, { count: Math.ceil(seconds) }) : "";
  const countdown = $(".countdown");
  if (countdown.textContent !== text) countdown.textContent = text;
  countdown.classList.toggle("urgent", urgent || inBank);
  // On the plate alone, or the browser would restyle the whole felt four times a second.
  $(".turn .plate")?.style.setProperty("--time-left", seconds && seconds / longest.seconds);

  if (urgent && isMyTurn() && warnedOf !== bankEnds) {
    warnedOf = bankEnds;
    announce(fill(WORDS.secondsLeft, { count: Math.ceil((bankEnds - now) / 1000) }));
  }
}

onUpdate(({ now }) => {
  offset = now - Date.now();
  show();
});
setInterval(show, 250);
