// Switches for the panels, and lettering that stays legible.
"use strict";
const picture = document.getElementById("picture");

for (const [topic, name] of [["bound", "Show the bound"], ["crystal", "Show the crystal"]]) {
  const parts = picture.querySelectorAll(`[data-topic=${topic}]`);
  if (parts.length === 0) continue;
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: true, id: topic });
  // Or else Back would tick it as it was, on a page that is drawn afresh.
  box.autocomplete = "off";
  box.addEventListener("change", () => parts.forEach((part) => (part.hidden = !box.checked)));
  document.getElementById("switches").appendChild(document.createElement("label")).append(box, ` ${name}`);
}

// A layer may shrink to fit the screen, but its lettering may not. Where cells are too small to make room for that, it goes.
const LEAST_LETTERING = 11;
const lettering = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries.filter((entry) => entry.contentRect.width > 0)) {
    const scale = contentRect.width / target.viewBox.baseVal.width;
    for (const text of target.querySelectorAll("text")) {
      text.style.fontSize = `${Math.max(text.getAttribute("font-size"), LEAST_LETTERING / scale)}px`;
      text.style.display = target.classList.contains("dense") && scale < 0.8 ? "none" : "";
    }
  }
});
picture.querySelectorAll(".layers > svg").forEach((layer) => lettering.observe(layer));
