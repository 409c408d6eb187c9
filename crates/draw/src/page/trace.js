// Plays a recorded search. The page searches nothing itself: `steps` holds three characters a step,
// which are the event, the column and, for a conflict, the row of the attacker.
"use strict";
const { n, steps, digits, complete, queen } = JSON.parse(document.getElementById("data").textContent);
const total = steps.length / 3;
const element = (id) => document.getElementById(id);
const range = (length) => Array.from({ length }, (_, index) => index);
const eventAt = (step) => steps[3 * step - 3];
const numberAt = (step, field) => digits.indexOf(steps[3 * step - 3 + field]);
const crown = `m.5 .5${queen}`;
// Browsers misplace text whose font size is under one unit, as it would be in units of a square.
const LETTER_SCALE = 0.02;
const [BLUE, RED] = ["#005a9c", "#b83200"];

// One pass builds the tree. A node spans the leaves from `first` to `last`.
const root = { depth: 0, born: 0, first: 0, last: Infinity };
const nodes = [root];
const nodeAfter = [root];
const newestAfter = [root];
const solutionSteps = [];
for (let step = 1, node = root, leaves = 0; step <= total; step++) {
  if (eventAt(step) === "p") {
    const column = numberAt(step, 1);
    node = { parent: node, column, depth: node.depth + 1, born: step, first: leaves, last: Infinity };
    nodes.push(node);
  } else if (eventAt(step) === "b") {
    if (node === nodes.at(-1)) leaves++;
    node.last = leaves - 1;
    node = node.parent;
  } else if (eventAt(step) === "s") {
    solutionSteps.push(step);
  }
  nodeAfter.push(node);
  newestAfter.push(nodes.at(-1));
}

let position = 0;
let playing = false;

function pathTo(node) {
  return node === root ? [] : [...pathTo(node.parent), node];
}

function describe(columns) {
  if (position === 0) return "The board is empty.";
  const square = (row, column) => `row ${row + 1}, column ${column + 1}`;
  const column = numberAt(position, 1);
  const here = square(columns.length, column);
  switch (eventAt(position)) {
    case "p":
      return `Place a queen on ${square(columns.length - 1, column)}.`;
    case "c": {
      const row = numberAt(position, 2);
      const line = columns[row] === column ? "column" : "diagonal";
      return `Conflict on ${here}: the queen on ${square(row, columns[row])} attacks it by ${line}.`;
    }
    case "b":
      return `${columns.length === n - 1 ? "Resume the search" : "Backtrack"}: take back the queen on ${here}.`;
    default:
      return `Solution: ${columns.map((at) => at + 1).join(" ")}.`;
  }
}

function drawBoard(columns) {
  const stamp = (squares, glyph, style) =>
    `<path d="${squares.map(([row, column]) => `M${column} ${row}${glyph}`).join("")}" ${style}/>`;
  const squares = range(n).flatMap((row) => range(n).map((column) => [row, column]));
  const attacked = ([row, column]) =>
    columns[row] !== column &&
    columns.some((at, from) => from === row || at === column || Math.abs(at - column) === Math.abs(from - row));
  const [event, column] = position ? [eventAt(position), numberAt(position, 1)] : [];
  const here = [[event === "p" ? columns.length - 1 : columns.length, column]];
  const frame = (colour) => stamp(here, "m.04 .04h.92v.92h-.92z", `fill="none" stroke="${colour}" stroke-width=".08"`);
  let svg = `<rect width="${n}" height="${n}" fill="#f7f1e3"/>`;
  svg += stamp(squares.filter(([row, at]) => (row + at) % 2), "h1v1h-1z", 'fill="#d3c09b"');
  svg += stamp(squares.filter(attacked), "m.5 .5h0", 'stroke="#6b6253" stroke-width=".16" stroke-linecap="round"');
  if (event === "c") {
    const row = numberAt(position, 2);
    svg += `<path d="M${columns[row] + 0.5} ${row + 0.5}L${column + 0.5} ${columns.length + 0.5}" stroke="${RED}" stroke-width=".08"/>`;
    svg += stamp(here, "m.28 .28l.44 .44m0 -.44l-.44 .44", `stroke="${RED}" stroke-width=".12"`) + frame(RED);
  } else if (event === "b") {
    svg += stamp(here, crown, 'fill="#fff" fill-opacity=".6" stroke="#6b6253" stroke-width=".025"') + frame("#6b6253");
  } else if (event === "p") {
    svg += frame(BLUE);
  }
  svg += stamp(columns.map((at, row) => [row, at]), crown, `fill="${event === "s" ? BLUE : "#1c1c1c"}"`);
  for (const at of range(n)) {
    for (const [x, y] of [[at + 0.5, -0.4], [-0.45, at + 0.5]]) {
      svg += `<text transform="translate(${x} ${y}) scale(${LETTER_SCALE})" dy=".35em">${at + 1}</text>`;
    }
  }
  element("board").innerHTML = `${svg}<rect width="${n}" height="${n}" fill="none" stroke="#1c1c1c" stroke-width=".03"/>`;
}

function drawStack(columns, nodesByDepth) {
  const line = (row) =>
    `<tr class="${row === columns.length ? "filling" : ""}"><td>${row + 1}</td>` +
    `<td>${row < columns.length ? columns[row] + 1 : ""}</td><td class="faint">${nodesByDepth[row + 1]}</td></tr>`;
  element("stack").innerHTML = `<tr><th>row</th><th>column</th><th>nodes so far</th></tr>${range(n).map(line).join("")}`;
}

function drawMasks(columns) {
  const mask = (slope) => range(n).map((at) => columns.some((column, row) => column + slope * (columns.length - row) === at));
  const masks = [mask(0), mask(1), mask(-1)];
  const free = range(n).map((at) => !masks.some((bits) => bits[at]));
  const names = ["columns", "diagonals \\", "diagonals /", "free"];
  const cells = (bits) => bits.map((bit) => `<td class="${bit ? "set" : ""}">${Number(bit)}</td>`).join("");
  element("masks").innerHTML = [...masks, free].map((bits, at) => `<tr><th>${names[at]}</th>${cells(bits)}</tr>`).join("");
  element("masks-title").textContent = columns.length < n ? `Masks for row ${columns.length + 1}` : "Masks";
}

// The tree always fills the canvas, so it narrows as it grows.
function drawTree(grown, path) {
  const canvas = element("tree");
  const [width, height, density] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  [canvas.width, canvas.height] = [width * density, height * density];
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  const lastLeaf = newestAfter[position].first;
  const pitch = (width - 24) / Math.max(lastLeaf + 1, 24);
  const x = (node) => 12 + pitch * ((node.first + Math.min(node.last, lastLeaf) + 1) / 2);
  const y = (node) => 12 + ((height - 24) * node.depth) / n;
  const stroke = (children, colour, thickness) => {
    // Of edges that end on the same pixel, one is enough.
    const drawnUpTo = new Array(n + 1).fill(-1);
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness, lineCap: "round" });
    pen.beginPath();
    for (const child of children) {
      if (x(child) - drawnUpTo[child.depth] < 1) continue;
      drawnUpTo[child.depth] = x(child);
      pen.moveTo(x(child.parent), y(child.parent));
      pen.lineTo(x(child), y(child));
    }
    pen.stroke();
  };
  const mark = (marked, colour, radius) => {
    pen.fillStyle = colour;
    pen.beginPath();
    for (const node of marked) {
      pen.moveTo(x(node) - radius, y(node));
      for (const [right, down] of [[0, -1], [1, 0], [0, 1]]) pen.lineTo(x(node) + right * radius, y(node) + down * radius);
    }
    pen.fill();
  };
  stroke(grown, "#8f8f8f", pitch < 3 ? 0.6 : 1);
  stroke(path, BLUE, 3);
  mark(grown.filter((node) => node.depth === n), RED, 5);
}

function show(step) {
  position = Math.max(0, Math.min(total, step));
  if (position === total) setPlaying(false);
  const path = pathTo(nodeAfter[position]);
  const columns = path.map((node) => node.column);
  const grown = nodes.slice(1, nodes.indexOf(newestAfter[position]) + 1);
  const nodesByDepth = new Array(n + 1).fill(0);
  for (const node of grown) nodesByDepth[node.depth]++;
  const found = solutionSteps.filter((at) => at <= position).length;
  const all = `${found} ${found === 1 ? "solution" : "solutions"}`;
  const ending = complete ? `The search is over: ${all} in all.` : `The page ends here, after ${all}, but the search goes on.`;
  element("slider").value = position;
  element("position").textContent = `Step ${position} of ${complete ? "" : "the first "}${total}. Solutions so far: ${found}.`;
  element("event").textContent = describe(columns) + (position === total ? ` ${ending}` : "");
  drawBoard(columns);
  drawStack(columns, nodesByDepth);
  drawMasks(columns);
  drawTree(grown, path);
}

const stepsPerSecond = () => 2 ** element("speed").valueAsNumber;
let frameRequest;

function setPlaying(wanted) {
  playing = wanted;
  element("play").textContent = playing ? "Pause" : "Play";
  cancelAnimationFrame(frameRequest);
  let [before, owed] = [performance.now(), 1];
  const frame = (now) => {
    // A tab that was hidden does not make up for the time.
    owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * stepsPerSecond();
    before = now;
    if (owed >= 1) show(position + Math.floor(owed));
    owed %= 1;
    if (playing) frameRequest = requestAnimationFrame(frame);
  };
  if (playing) frameRequest = requestAnimationFrame(frame);
}

function jump(step) {
  setPlaying(false);
  show(step);
}

function changeSpeed(by) {
  element("speed").valueAsNumber += by;
  element("rate").textContent = `${stepsPerSecond()} a second`;
}

const actions = {
  play() {
    if (position === total) show(0);
    setPlaying(!playing);
  },
  back: () => jump(position - 1),
  forward: () => jump(position + 1),
  next: () => jump(solutionSteps.find((step) => step > position) ?? total),
  restart: () => jump(0),
};
const keys = {
  " ": actions.play,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  n: actions.next,
  N: actions.next,
  Home: actions.restart,
  End: () => jump(total),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
element("slider").addEventListener("input", (event) => jump(event.target.valueAsNumber));
element("speed").addEventListener("input", () => changeSpeed(0));
// The numbers along the board keep their size in pixels, however large its squares are.
new ResizeObserver(() => {
  element("board").style.fontSize = `${(11.5 * (n + 1)) / LETTER_SCALE / element("board").getBoundingClientRect().width}px`;
}).observe(element("board"));
addEventListener("resize", () => show(position));
addEventListener("keydown", (event) => {
  const forSpeed = event.target === element("speed") && /^(Arrow|Home|End)/.test(event.key);
  const forButton = event.target instanceof HTMLButtonElement && event.key === " ";
  if (!Object.hasOwn(keys, event.key) || forSpeed || forButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});

element("slider").max = total;
element("board").setAttribute("viewBox", `-.9 -.9 ${n + 1} ${n + 1}`);
element("state").style.setProperty("--n", n);
element("state").classList.toggle("wide", n > 16);
changeSpeed(0);
show(0);
