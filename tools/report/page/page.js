"use strict";

// The page's style only recolours a plot, so the element alone is the light, standalone picture.
function save(figure) {
  const text = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.download = figure.dataset.file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Without a script the buttons could do nothing, so they are made here.
for (const figure of document.querySelectorAll("figure[data-file]")) {
  const button = document.createElement("button");
  button.textContent = "Save SVG";
  button.addEventListener("click", () => save(figure));
  figure.append(button);
}
