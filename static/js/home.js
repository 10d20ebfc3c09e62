// Enter in a field presses the button whose own choices were last touched, and not always the first.
const form = document.querySelector(".opening");
let button = form.querySelector(".ways button");

form.addEventListener("input", ({ target }) => {
  button = target.closest(".ways fieldset")?.querySelector("button") ?? button;
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  button.click();
});
