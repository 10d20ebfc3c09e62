/** An amount as the server reads it, in tables/typed.py, or null where the server would not. */
export function chips(text) {
  const found = /^(\d{1,9}|\d{1,3}(?:[, '’]\d{3}){1,2})(?:\.0{0,2})?$/.exec(text.normalize("NFKC").trim());
  return found && Number(found[1].replace(/\D/g, ""));
}
