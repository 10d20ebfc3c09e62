// On a page with viewport units and container queries, WebKit can keep the media queries of the old
// size after a resize. It reads them afresh for a layout, so this forces one.
addEventListener("resize", () => {
  const { body } = document;
  body.style.paddingRight = "1px";
  body.getBoundingClientRect();
  body.style.paddingRight = "";
  body.getBoundingClientRect();
});
