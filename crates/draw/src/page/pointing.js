// Choosing a cell of a board of stones shows the windows through it, or the forbidden copies that bar it.
const data = JSON.parse(document.getElementById("data").textContent);

function enablePointing({ sides, rows, columns, holes, windows, bars }) {
  const isHole = new Set(holes);
  const board = picture.querySelector(".layers");
  const grids = [...board.querySelectorAll(".cells")];
  const marks = board.appendChild(document.createElementNS(grids[0].namespaceURI, "svg"));
  const caption = document.getElementById("pointed");
  const shown = windows ? `the windows through it: the lines of ${windows.k} cells` : "the forbidden copies that bar a stone from it";
  const hint = `Point at a cell, tap it, or use the arrow keys and Page Up or Down, to see ${shown}.`;
  const barsOf = new Map(bars?.map(([gap, copies, isComplete]) => [gap, { copies, isComplete }]));
  let current = null;

  const indexOf = (cell) => cell.reduce((sum, at, axis) => sum * sides[axis] + at, 0);
  const cellOf = (index) => sides.map((side, axis) => Math.floor(index / sides.slice(axis + 1).reduce((a, b) => a * b, 1)) % side);

  function windowsThrough(cell) {
    const [{ k, torus, directions }, found] = [windows, new Map()];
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
  function placeOf(index, right = 0, down = 0) {
    const spot = new DOMPoint((index % columns) + right, (Math.floor(index / columns) % rows) + down);
    const grid = grids[Math.floor(index / (rows * columns))];
    return spot.matrixTransform(grid.getScreenCTM()).matrixTransform(marks.getScreenCTM().inverse());
  }

  const written = ({ x, y }) => `${x} ${y}`;
  const pixelOf = (index, right, down) => written(placeOf(index, right, down));
  const dots = (cells) => cells.map((cell) => `M${pixelOf(cell)}h.01`).join("");
  const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

  // The cells joined in their order round their centre, so that the sides of a square do not cross.
  function outline(cells) {
    const places = cells.map((cell) => placeOf(cell));
    const [x, y] = ["x", "y"].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
    const angle = (place) => Math.atan2(place.y - y, place.x - x);
    return `M${places.sort((a, b) => angle(a) - angle(b)).map(written).join("L")}z`;
  }

  function draw(kind, path, width, opacity, colour = "#005a9c") {
    const shape = marks.appendChild(document.createElementNS(marks.namespaceURI, "path"));
    const attributes = { class: kind, d: path, stroke: colour, "stroke-opacity": opacity, "stroke-width": width * grids[0].getScreenCTM().d };
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return shape;
  }

  function nameOf(cell) {
    const isNested = columns !== sides.at(-1) || rows !== (sides.at(-2) ?? 1);
    if (isNested) return `(${cell.join(", ")}), counted from 0,`;
    const [outer, flat] = [cell.slice(0, -2), cell.slice(-2)].map((part) => part.map((at) => at + 1));
    const axes = flat.map((at, axis) => `${["row", "column"].at(axis - flat.length)} ${at}`);
    return `(${[...(outer.length ? [`layer ${outer.join(", ")}`] : []), ...axes].join(", ")})`;
  }

  // Each of these draws what bears on a cell, and gives the words that follow its name.
  function showWindows(index) {
    const through = windowsThrough(cellOf(index));
    const alone = through.filter((cells) => isHole.has(index) && cells.every((other) => other === index || !isHole.has(other)));
    draw("reach", dots(through.flat()), 0.72, 0.35);
    for (const cells of through) {
      const bold = alone.includes(cells);
      draw("window", `M${cells.map((cell) => pixelOf(cell)).join("L")}`, bold ? 0.08 : 0.03, bold ? 0.8 : 0.3);
    }
    draw("alone", dots(alone.flat()), 0.4, 1);
    const count = `${counted(through.length, "window (a line", "windows (lines")} of ${windows.k} cells)`;
    return isHole.has(index)
      ? `has no stone. It blocks ${count}, and is the only gap in ${alone.length} of them (bold).`
      : `holds a stone. Removing it would block ${count}.`;
  }

  function showCopies(index) {
    const { copies, isComplete } = barsOf.get(index);
    copies.forEach((stones) => draw("copy", outline([index, ...stones]), 0.08, copies.length > 4 ? 0.5 : 0.8));
    draw("alone", dots(copies.flat()), 0.45, 1);
    if (copies.length === 0) {
      return `has no stone. ${isComplete ? "No forbidden copy bars one." : "What bars one was not found in the time for this page."}`;
    }
    const count = counted(copies.length, "forbidden copy", "forbidden copies");
    return `has no stone. One here would complete ${isComplete ? "" : "at least "}${count} with the marked stones.`;
  }

  function showBarred(index) {
    const all = [...barsOf];
    const barred = all.filter(([, { copies }]) => copies.some((stones) => stones.includes(index))).map(([gap]) => gap);
    const least = all.every(([, { isComplete }]) => isComplete) ? "" : "at least ";
    draw("reach", dots(barred), 0.72, 0.35);
    return `holds a stone. It helps to bar ${least}${counted(barred.length, "cell", "cells")} (shaded).`;
  }

  function choose(index) {
    current = index;
    marks.replaceChildren();
    if (index === null) return void (caption.textContent = hint);
    const show = windows ? showWindows : isHole.has(index) ? showCopies : showBarred;
    caption.textContent = `Cell ${nameOf(cellOf(index))} ${show(index)}`;
    const corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map((corner) => pixelOf(index, ...corner));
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
