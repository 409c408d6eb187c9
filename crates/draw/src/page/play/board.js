// The board on the page: its squares, and the signs of a view on them.

const byId = (id) => document.getElementById(id);
const SVG = "http://www.w3.org/2000/svg";
const GLYPHS = {
  piece: data.outline,
  cross: "m-.16-.16l.32 .32m0-.32l-.32 .32",
  dot: "h.001",
  small: "m-.14 0a.14 .14 0 1 1 0 .001z",
  ring: "m-.41 0a.41 .41 0 1 1 0 .001z",
  diamond: "m0-.42l.42 .42l-.42 .42l-.42-.42z",
};
// Those of a view. Each is a class of the squares that have it.
const SIGNS = ["subject", "within", "choice", "lost", "tried", "supposed", "places", "excludes", "wrong", "differing"];

function make(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(["svg", "path"].includes(tag) ? SVG : parent.namespaceURI, tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return element;
}

// The four sides of a square: the square beyond each, if there is one, and its path from the corner at the top left.
function sidesOf(at) {
  const [row, column] = [rowOf(at), columnOf(at)];
  return [
    { name: "top", beyond: row > 0 ? at - n : null, path: "h1" },
    { name: "left", beyond: column > 0 ? at - 1 : null, path: "v1" },
    { name: "bottom", beyond: row < n - 1 ? at + n : null, path: "m0 1h1" },
    { name: "right", beyond: column < n - 1 ? at + 1 : null, path: "m1 0v1" },
  ];
}

function makeSquare(row, at) {
  const [square, region] = [make(row, "div", { class: "square", role: "gridcell" }), regionOf(at)];
  const chequer = (rowOf(at) + columnOf(at)) % 2 ? "#d3c09b" : "#f7f1e3";
  square.style.setProperty("--colour", region === null ? chequer : data.colours[region]);
  sidesOf(at).forEach(({ name, beyond }) => square.classList.toggle(name, beyond === null || regionOf(beyond) !== region));
  square.classList.toggle("moved", data.moved.includes(at));
  if (region !== null) make(square, "span", {}, regions.labels[region]);
  const signs = make(square, "svg", { viewBox: "-.5 -.5 1 1" });
  Object.entries(GLYPHS).forEach(([name, path]) => make(signs, "path", { class: name, d: `M0 0${path}` }));
  return square;
}

const grid = byId("grid");
grid.style.setProperty("--n", n);
range(n + 1).forEach((column) => make(grid, "div", { class: "axis", "aria-hidden": true }, column || ""));
const squares = range(n).flatMap((row) => {
  const line = make(grid, "div", { role: "row" });
  make(line, "div", { class: "axis", "aria-hidden": true }, row + 1);
  return squaresOf[row].map((at) => makeSquare(line, at));
});
const outlines = make(grid, "svg", { id: "outlines", viewBox: `0 0 ${n} ${n}`, "aria-hidden": true });

function outline(members, kind) {
  const inside = new Set(members);
  const edges = [...inside].flatMap((at) =>
    sidesOf(at).filter(({ beyond }) => !inside.has(beyond)).map(({ path }) => `M${columnOf(at)} ${rowOf(at)}${path}`),
  );
  if (edges.length) make(outlines, "path", { class: kind, d: edges.join("") });
}

// `attacked` are the empty squares that get a dot, and `cursor` is where the keys act.
function drawBoard(board, view, attacked, cursor) {
  const signs = SIGNS.map((name) => [name, new Set(view[name])]);
  squares.forEach((square, at) => {
    square.dataset.holds = board[at];
    square.dataset.label = view.labels?.get(at) ?? "";
    square.tabIndex = at === cursor ? 0 : -1;
    square.classList.toggle("attacked", attacked(at));
    signs.forEach(([name, members]) => square.classList.toggle(name, members.has(at)));
    const holds = { piece, given: `given ${piece}`, mark: "marked" }[board[at]] ?? board[at];
    const region = regionOf(at) === null ? "" : `, region ${regions.labels[regionOf(at)]}`;
    square.setAttribute("aria-label", `${nameOf(at)}${region}: ${holds}`);
  });
  outlines.replaceChildren();
  outline(view.subject, view.fails ? "failing" : "question");
  outline(view.within, "confines");
}

