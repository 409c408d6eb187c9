// The puzzle. A square is its position in reading order. A unit is a row, a column or a region, numbered in that order.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const { n, perRow, torus, touching, piece, regions, given, blocked } = data;

const range = (length) => [...Array(length).keys()];
const allSquares = range(n * n);
const rowOf = (at) => Math.floor(at / n);
const columnOf = (at) => at % n;
const regionOf = (at) => regions?.squares[at] ?? null;

const [ROW, COLUMN, REGION] = [0, 1, 2];
const kinds = regions ? 3 : 2;
const kindOf = (unit) => Math.floor(unit / n);
const unitsOf = allSquares.map((at) => [rowOf(at), n + columnOf(at), ...(regionOf(at) === null ? [] : [2 * n + regionOf(at)])]);
const squaresOf = range(kinds * n).map(() => []);
allSquares.forEach((at) => unitsOf[at].forEach((unit) => squaresOf[unit].push(at)));

// People look at regions first.
const unitsInOrder = [...range(kinds * n).slice(2 * n), ...range(2 * n)];

// Whether two squares touch or share a diagonal, whichever the rules forbid. A square attacks itself.
function attacks(from, to) {
  let [rows, columns] = [Math.abs(rowOf(from) - rowOf(to)), Math.abs(columnOf(from) - columnOf(to))];
  if (torus) [rows, columns] = [Math.min(rows, n - rows), Math.min(columns, n - columns)];
  return touching ? rows <= 1 && columns <= 1 : rows === columns;
}

const attackedBy = allSquares.map(() => null);
const nearTo = (from) => (attackedBy[from] ??= allSquares.filter((to) => attacks(from, to)));

// A step has the keys of `queens explain --json`, but `excludes` leaves out what its new queens attack.
const NOTHING = { units: [], within: [], places: [], excludes: [], steps: [], solutions: [], wrong: [] };
const makeStep = (technique, keys) => ({ ...NOTHING, technique, ...keys });
const isContradiction = (step) => step.technique === "no-room" || step.technique === "crowded";
const completed = (step) => ({ ...NOTHING, ...step, steps: (step.steps ?? []).map(completed) });

// The first item whose keys are the least, compared one after another.
function least(items, keysOf) {
  let [best, bestKeys] = [undefined, null];
  for (const item of items) {
    const keys = keysOf(item);
    const differing = keys.findIndex((key, at) => key !== bestKeys?.[at]);
    if (bestKeys === null || keys[differing] < bestKeys[differing]) [best, bestKeys] = [item, keys];
  }
  return best;
}

