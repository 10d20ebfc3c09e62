// Amounts on the felt and the buttons, in big blinds for whoever prefers them. The server writes chips.
import { chips } from "../chips.js";
import { WORDS, figure, fill } from "../words.js";
import { $, $$, onUpdate } from "./room.js";

const AMOUNTS = `.plate .chips, .bet, .won, .pot b, .phase[data-term="side_pot"], .prompt p, .pre-actions label,
  #call button, .buttons:not(.sizing ~ *) #raise button`;
const NUMBER = new RegExp(`\\d+([${WORDS.thousands}]\\d{3})*`, "g");

// For each text that has been rewritten: as the server sent it, and as it was left.
const rewritten = new WeakMap();

/** The big blind if amounts are shown in it, and otherwise nothing. */
const unit = () => preferences.values.bigBlinds && Number($("#state i").dataset.bigBlind);

const inBlinds = (amount, places) => figure(amount / unit(), places);

export function shown(amount) {
  if (!unit()) return figure(amount);
  const places = amount < unit() / 100 ? 4 : amount < 100 * unit() ? 2 : 1;
  return fill(WORDS.bigBlinds, { count: inBlinds(amount, places) }).replace(" ", "\u00a0");
}

export const toField = (amount) => (unit() ? inBlinds(amount, 2).replaceAll(WORDS.thousands, "") : String(amount));

/** In chips, or null. Either mark is a decimal point, unless three figures follow it. */
export function fromField(text) {
  if (!unit()) return chips(text);
  const plain = text.normalize("NFKC").replace(/bb/i, "").trim();
  const blinds = /^\d*[.,]\d{1,2}$/.test(plain) ? Number(plain.replace(",", ".")) : chips(plain);
  return blinds === null ? null : Math.round(blinds * unit());
}

function rewrite(node) {
  const last = rewritten.get(node);
  const sent = last?.left === node.nodeValue ? last.sent : node.nodeValue;
  const left = sent.replace(NUMBER, (number) => shown(number.replace(/\D/g, "")));
  if (left !== node.nodeValue) node.nodeValue = left;
  rewritten.set(node, { sent, left });
}

function showAmounts() {
  for (const element of $$(AMOUNTS)) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    [...texts, element.getAttributeNode("aria-description")].filter(Boolean).forEach(rewrite);
  }
}

onUpdate(showAmounts);
addEventListener("preferences", showAmounts);
showAmounts();
