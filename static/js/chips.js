import { WORDS } from "./words.js";

const AMOUNT = /^(\d{1,9}|(?!0)\d{1,3}([, '’\u066c])\d{3}(?:\2\d{3})?)(?:\.0{0,2})?$/;

// Unicode keeps each script's digits together, in order from zero.
function valueOf(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

/** An amount as the server reads it, in tables/guards/amounts.py, or null where the server would not. */
export function chips(text) {
  if (/\p{No}/u.test(text)) return null;
  const plain = text.normalize("NFKC").replace(/\p{Cf}/gu, "").replace(/\p{Nd}/gu, valueOf);
  const english = WORDS.decimal === "," ? plain.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : plain;
  const found = AMOUNT.exec(english.replace(/\s+/g, " ").trim());
  return found && Number(found[1].replace(/\D/g, ""));
}
