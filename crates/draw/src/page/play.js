"use strict";
const { n, perRow, torus, touching, piece, outline, regions, colours, given, blocked, solvable, steps } = JSON.parse(
  document.getElementById("data").textContent,
);
const byId = (id) => document.getElementById(id);
const all = [...Array(n * n).keys()];
const [rowOf, columnOf] = [(at) => Math.floor(at / n), (at) => at % n];
const regionOf = (at) => regions?.squares[at];
const kinds = regions ? [rowOf, columnOf, regionOf] : [rowOf, columnOf];
const nameOf = (at) => `row ${rowOf(at) + 1}, column ${columnOf(at) + 1}`;

// A board says what each square holds: empty, mark, piece, given or blocked.
const start = all.map(() => "empty");
blocked.forEach((at) => (start[at] = "blocked"));
given.forEach((at) => (start[at] = "given"));
const piecesOn = (board) => all.filter((at) => board[at] === "piece" || board[at] === "given");
const history = [start];
const played = () => history.at(-1);
// The hint that is shown, and the step that is explained in place of the game.
let [hint, explained, focused] = [null, null, 0];

function attacks(from, to) {
  const [down, right] = [rowOf, columnOf].map((axis) => Math.abs(axis(from) - axis(to)));
  const [rows, columns] = [down, right].map((far) => (torus ? Math.min(far, n - far) : far));
  return from !== to && (touching ? rows <= 1 && columns <= 1 : rows === columns);
}

// Whether these pieces leave a square no room for another.
function isAttacked(at, pieces) {
  const others = pieces.filter((other) => other !== at);
  const isFull = (kind) => others.filter((other) => kind(other) === kind(at)).length >= perRow;
  return others.some((other) => attacks(other, at)) || kinds.some(isFull);
}

function taken(board, step) {
  const next = [...board];
  // What a new piece attacks needs no mark.
  if (!step.places.length) step.excludes.forEach((at) => (next[at] = "mark"));
  step.places.forEach((at) => (next[at] = "piece"));
  (step.wrong ?? []).forEach((at) => (next[at] = "empty"));
  return next;
}

// A mistake, or else the first step that the player has not taken. All that it relies on is then on the board.
function findHint(board) {
  const pieces = piecesOn(board);
  const mistake = (at, what) => ({ reason: `The ${what} on (${nameOf(at)}) is wrong.`, places: [], excludes: [], wrong: [at] });
  if (solvable) {
    const [excluded, placed] = [new Set(steps.flatMap((step) => step.excludes)), steps.flatMap((step) => step.places)];
    const own = pieces.filter((at) => board[at] === "piece");
    const wrong = own.find((at) => excluded.has(at) || isAttacked(at, given)) ?? own.find((at) => !placed.includes(at) && isAttacked(at, pieces));
    if (wrong !== undefined) return mistake(wrong, piece);
    const marked = placed.find((at) => board[at] === "mark");
    if (marked !== undefined) return mistake(marked, "mark");
  }
  const isOpen = (at) => board[at] === "empty" && !isAttacked(at, pieces);
  return steps.find((step) => step.places.some((at) => board[at] !== "piece") || step.excludes.some(isOpen)) ?? steps.at(-1);
}

function make(parent, tag, attributes = {}, text = "") {
  const space = tag === "svg" || tag === "path" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(space, tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return element;
}

function makeSquare(row, at) {
  const square = make(row, "div", { class: "square", role: "gridcell" });
  const [y, x] = [rowOf(at), columnOf(at)];
  square.style.setProperty("--colour", regions ? colours[regionOf(at)] : (x + y) % 2 ? "#d3c09b" : "#f7f1e3");
  const sides = { top: [y === 0, -n], bottom: [y === n - 1, n], left: [x === 0, -1], right: [x === n - 1, 1] };
  for (const [side, [isEdge, step]] of Object.entries(sides)) {
    square.classList.toggle(side, isEdge || regionOf(at + step) !== regionOf(at));
  }
  if (regions) make(square, "span", {}, isNumbered ? regionOf(at) + 1 : regions.labels[regionOf(at)]);
  const signs = make(square, "svg", { viewBox: "-.5 -.5 1 1" });
  const paths = { piece: outline, cross: "m-.16-.16l.32 .32m0-.32l-.32 .32", dot: "h.001", ring: "m-.39 0a.39 .39 0 1 1 0 .001z" };
  Object.entries(paths).forEach(([name, path]) => make(signs, "path", { class: name, d: `M0 0${path}` }));
  square.addEventListener("click", () => act(at, "tap"));
  square.addEventListener("contextmenu", (event) => (event.preventDefault(), act(at, "piece")));
  return square;
}

// Labels that do not fit in a square are numbered, and spelled out below the board.
const isNumbered = regions?.labels.some((label) => label.length > 2);
if (isNumbered) byId("key").textContent = `Regions: ${regions.labels.map((label, at) => `${at + 1} is ${label}`).join(", ")}.`;
const grid = byId("grid");
grid.style.setProperty("--n", n);
for (let column = 0; column <= n; column++) make(grid, "div", { class: "axis", "aria-hidden": true }, column || "");
const squares = all.slice(0, n).flatMap((y) => {
  const row = make(grid, "div", { role: "row" });
  make(row, "div", { class: "axis", "aria-hidden": true }, y + 1);
  return all.slice(y * n, y * n + n).map((at) => makeSquare(row, at));
});

function show() {
  const isPlaying = explained === null;
  const step = isPlaying ? hint : steps[explained];
  const board = isPlaying ? played() : steps.slice(0, explained + 1).reduce(taken, start);
  const pieces = piecesOn(board);
  const clashes = pieces.filter((at) => isAttacked(at, pieces));
  const marks = { subject: step?.subject, within: step?.within, places: step?.places, wrong: step?.wrong ?? clashes };
  marks.excludes = step?.places.length ? [] : step?.excludes;
  squares.forEach((square, at) => {
    square.dataset.holds = board[at];
    square.tabIndex = at === focused ? 0 : -1;
    square.classList.toggle("attacked", byId("dots").checked && board[at] === "empty" && isAttacked(at, pieces));
    Object.entries(marks).forEach(([name, marked]) => square.classList.toggle(name, marked?.includes(at) ?? false));
    const holds = { piece, given: `given ${piece}`, mark: "marked" }[board[at]] ?? board[at];
    square.setAttribute("aria-label", `${nameOf(at)}${regions ? `, region ${regions.labels[regionOf(at)]}` : ""}: ${holds}`);
  });
  grid.classList.toggle("plain", !byId("colours").checked);
  const isSolved = pieces.length === n * perRow && !clashes.length && !pieces.some((at) => blocked.includes(at));
  let message = `${pieces.length} of ${n * perRow} placed.${clashes.length ? " Those in a dashed ring break a rule." : ""}`;
  if (!isPlaying) message = `Step ${explained + 1} of ${steps.length}. ${step.reason}`;
  else if (isSolved || hint) message = isSolved ? "Solved!" : hint.reason;
  byId("message").textContent = message;
  [byId("playing").hidden, byId("explaining").hidden] = [!isPlaying, isPlaying];
  // A button that is truly disabled would drop the keyboard's focus.
  const idle = { undo: history.length === 1, hint: isSolved, apply: !hint, back: explained === 0, next: explained === steps.length - 1 };
  Object.entries(idle).forEach(([id, isIdle]) => byId(id).setAttribute("aria-disabled", isIdle));
}

function play(board) {
  if (board.some((holds, at) => holds !== played()[at])) history.push(board);
  hint = null;
}

function act(at, wanted) {
  focused = at;
  const holds = played()[at];
  if (explained === null && start[at] === "empty") {
    const next = wanted === "tap" ? { empty: "mark", mark: "piece", piece: "empty" }[holds] : wanted === holds ? "empty" : wanted;
    play(played().map((old, other) => (other === at ? next : old)));
  }
  show();
}

const actions = {
  undo: () => (history.pop(), (hint = null)),
  hint: () => (hint = findHint(played())),
  apply: () => play(taken(played(), hint)),
  clear: () => play(start),
  explain: () => (explained = 0),
  back: () => explained--,
  next: () => explained++,
  resume: () => (explained = null),
};

function press(id) {
  if (byId(id).getAttribute("aria-disabled") === "true" || byId(id).parentElement.hidden) return;
  actions[id]();
  show();
  if (id === "explain" || id === "resume") byId(id === "explain" ? "next" : "explain").focus();
}

Object.keys(actions).forEach((id) => byId(id).addEventListener("click", () => press(id)));
["colours", "dots"].forEach((id) => byId(id).addEventListener("change", show));
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.altKey || (isCommand && key !== "z")) return;
  const onBoard = explained === null && squares.includes(document.activeElement);
  const move = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] }[key];
  const wanted = { " ": "tap", enter: "tap", x: "mark", q: "piece", delete: "empty", backspace: "empty" }[key];
  const button = (explained === null ? { u: "undo", z: "undo", h: "hint" } : { arrowleft: "back", arrowright: "next", escape: "resume" })[key];
  if (onBoard && move) {
    const [row, column] = [rowOf, columnOf].map((axis, at) => Math.min(Math.max(axis(focused) + move[at], 0), n - 1));
    focused = row * n + column;
    show();
    squares[focused].focus();
  } else if (onBoard && wanted) act(focused, wanted);
  else if (button) press(button);
  else return;
  event.preventDefault();
});

const count = perRow === 1 ? `one ${piece}` : `${perRow} ${piece}s`;
byId("rules").textContent =
  `Place ${count} in each ${regions ? "row, column and region" : "row and column"}. ` +
  (touching ? "No two may touch, not even at a corner." : "No two may share a diagonal.") +
  (torus ? " Opposite edges are joined." : "");
show();
