// In the picker the faces wear the chosen colour, and so does the button that opened it.
function paint(element, face, colour) {
  element.classList.remove(...[...element.classList].filter((name) => /^[fc]\d+$/.test(name)));
  element.classList.add(`f${face}`, `c${colour}`);
}

export function showLook() {
  const picker = document.querySelector(".look-picker");
  const chosen = ["face", "colour"].map((name) => picker.querySelector(`[name=${name}]:checked`).value);
  for (const element of document.querySelectorAll(".faces, #my-look .portrait")) paint(element, ...chosen);
}

addEventListener("change", showLook);
addEventListener("pageshow", showLook);
showLook();
