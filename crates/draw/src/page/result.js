// Switches for the panels, lettering that stays legible, and the windows through a chosen cell.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const picture = document.getElementById("picture");

for (const [topic, name] of [["bound", "Show the bound"], ["crystal", "Show the crystal"]]) {
  const parts = picture.querySelectorAll(`[data-topic=${topic}]`);
  if (parts.length === 0) continue;
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: true, id: topic });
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

function enablePointing({ sides, k, torus, directions, holes }) {
  const [rows, columns] = [sides.at(-2) ?? 1, sides.at(-1)];
  const isHole = new Set(holes);
  const board = picture.querySelector(".layers");
  const grids = [...board.querySelectorAll(".cells")];
  const marks = board.appendChild(document.createElementNS(grids[0].namespaceURI, "svg"));
  const caption = document.getElementById("pointed");
  const hint = `Point at a cell, tap it, or use the arrow keys and Page Up or Down, to see the windows through it: the lines of ${k} cells.`;
  let current = null;

  const indexOf = (cell) => cell.reduce((sum, at, axis) => sum * sides[axis] + at, 0);
  const cellOf = (index) => sides.map((side, axis) => Math.floor(index / sides.slice(axis + 1).reduce((a, b) => a * b, 1)) % side);

  function windowsThrough(cell) {
    const found = new Map();
    for (const direction of directions) {
      for (let back = 0; back < k; back++) {
        const moved = (steps) => cell.map((at, axis) => at + (steps - back) * direction[axis]);
        let cells = Array.from({ length: k }, (_, steps) => moved(steps));
        if (torus) cells = cells.map((other) => other.map((at, axis) => ((at % sides[axis]) + sides[axis]) % sides[axis]));
        if (!cells.every((other) => other.every((at, axis) => at >= 0 && at < sides[axis]))) continue;
        const indices = cells.map(indexOf);
        // On a small torus a window runs through some cells twice, and others that start elsewhere cover the same ones.
        found.set(String([...new Set(indices)].sort()), indices);
      }
    }
    return [...found.values()];
  }

  // The layers are wherever the page has wrapped them, so the marks lie over all of them, in pixels.
  function pixelOf(index, right = 0, down = 0) {
    const spot = new DOMPoint((index % columns) + right, (Math.floor(index / columns) % rows) + down);
    const grid = grids[Math.floor(index / (rows * columns))];
    const { x, y } = spot.matrixTransform(grid.getScreenCTM()).matrixTransform(marks.getScreenCTM().inverse());
    return `${x} ${y}`;
  }

  function draw(kind, path, width, opacity, colour = "#005a9c") {
    const shape = marks.appendChild(document.createElementNS(marks.namespaceURI, "path"));
    const attributes = { class: kind, d: path, stroke: colour, "stroke-opacity": opacity, "stroke-width": width * grids[0].getScreenCTM().d };
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return shape;
  }

  function nameOf(cell) {
    const [outer, flat] = [cell.slice(0, -2), cell.slice(-2)].map((part) => part.map((at) => at + 1));
    const axes = flat.map((at, axis) => `${["row", "column"].at(axis - flat.length)} ${at}`);
    return `(${[...(outer.length ? [`layer ${outer.join(", ")}`] : []), ...axes].join(", ")})`;
  }

  function choose(index) {
    current = index;
    marks.replaceChildren();
    if (index === null) return void (caption.textContent = hint);
    const windows = windowsThrough(cellOf(index));
    const alone = windows.filter((cells) => isHole.has(index) && cells.every((other) => other === index || !isHole.has(other)));
    const dots = (cells) => cells.map((cell) => `M${pixelOf(cell)}h.01`).join("");
    draw("reach", dots(windows.flat()), 0.72, 0.35);
    for (const cells of windows) {
      const bold = alone.includes(cells);
      draw("window", `M${cells.map((cell) => pixelOf(cell)).join("L")}`, bold ? 0.08 : 0.03, bold ? 0.8 : 0.3);
    }
    draw("alone", dots(alone.flat()), 0.4, 1);
    const corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map((corner) => pixelOf(index, ...corner));
    const count = `${windows.length} ${windows.length === 1 ? "window (a line" : "windows (lines"} of ${k} cells)`;
    caption.textContent = isHole.has(index)
      ? `Cell ${nameOf(cellOf(index))} has no stone. It blocks ${count}, and is the only gap in ${alone.length} of them (bold).`
      : `Cell ${nameOf(cellOf(index))} holds a stone. Removing it would block ${count}.`;
    return draw("here", `M${corners.join("L")}z`, 0.12, 1, "#1c1c1c");
  }

  function follow({ clientX, clientY }) {
    const under = grids.map((grid, layer) => {
      const at = new DOMPoint(clientX, clientY).matrixTransform(grid.getScreenCTM().inverse());
      const [x, y] = [Math.round(at.x), Math.round(at.y)];
      return x >= 0 && x < columns && y >= 0 && y < rows ? (layer * rows + y) * columns + x : null;
    });
    const index = under.find((index) => index !== null) ?? null;
    if (index !== current) choose(index);
  }

  // A mouse chooses by hovering and a finger by tapping. A drag is left to pan the page.
  const TAP_PIXELS = 8;
  let pressed = null;
  board.addEventListener("pointermove", (event) => event.pointerType === "mouse" && !event.buttons && follow(event));
  board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && choose(null));
  board.addEventListener("pointerdown", (event) => (pressed = event));
  board.addEventListener("pointerup", (event) => {
    if (pressed && Math.hypot(event.screenX - pressed.screenX, event.screenY - pressed.screenY) < TAP_PIXELS) follow(event);
    pressed = null;
  });
  board.addEventListener("keydown", (event) => {
    const [size, count] = [rows * columns, grids.length];
    const moves = { ArrowLeft: [1, columns, -1], ArrowRight: [1, columns, 1], ArrowUp: [columns, rows, -1], ArrowDown: [columns, rows, 1], PageUp: [size, count, -1], PageDown: [size, count, 1] };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    const [stride, side, step] = moves[event.key];
    const next = (Math.floor(current / stride) % side) + step;
    const index = current === null ? 0 : next >= 0 && next < side ? current + step * stride : current;
    choose(index).scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
  new ResizeObserver(() => choose(current)).observe(board);
  marks.id = "marks";
  board.tabIndex = 0;
  board.setAttribute("aria-label", document.title);
  choose(null);
}

if (data) enablePointing(data);
