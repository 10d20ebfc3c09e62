// The scripts' words, in the page's language. They come from templates/parts/words.html.
export const WORDS = JSON.parse(document.getElementById("words").textContent);

export const fill = (pattern, parts) => pattern.replace(/\{(\w+)\}/g, (_, name) => parts[name]);

/** As the server writes it, with at most so many decimal places. */
export function figure(number, places = 0) {
  const english = Number(number).toLocaleString("en-GB", { maximumFractionDigits: places });
  return english.replace(/[,.]/g, (mark) => (mark === "," ? WORDS.thousands : WORDS.decimal));
}

// The style sheets write these on cards.
for (const [name, text] of Object.entries(WORDS.styled)) document.documentElement.style.setProperty(`--${name}-text`, JSON.stringify(text));
