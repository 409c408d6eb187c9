// Units that are confined to as many others, as two regions to two rows. `confined.rs` explains the method.

// The kinds of the confined units and of those round them, as people would look for them.
const PAIRS = [[REGION, ROW], [REGION, COLUMN], [ROW, REGION], [COLUMN, REGION], [ROW, COLUMN], [COLUMN, ROW]];
// Crowded groups of up to this many units are looked for one by one, since a matching may show a larger one.
const FEW_UNITS = 3;

const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);
const reachOf = (position, squares, outer) => ascending(position.freeOf(squares).map((at) => unitsOf[at][outer]));

// What follows if these units have all their free squares in units of the kind `outer`.
function confinement(position, units, outer) {
  const within = reachOf(position, units.flatMap((unit) => squaresOf[unit]), outer);
  const lack = (group) => group.reduce((sum, unit) => sum + position.lack[unit], 0);
  if (lack(units) > lack(within)) return makeStep("crowded", { units, within, outer });
  if (lack(units) < lack(within)) return undefined;
  const isInTheWay = (at) => !units.includes(unitsOf[at][kindOf(units[0])]);
  const excludes = ascending(within.flatMap((unit) => position.freeIn(unit)).filter(isInTheWay));
  return excludes.length ? makeStep("confined", { units, within, outer, excludes }) : undefined;
}

// For each outer unit the inner ones whose queens it takes, or else some inner units that are crowded.
function matching(position, inner, reach) {
  const holders = range(kinds * n).map(() => []);
  function extend(unit, visited) {
    visited.add(unit);
    const open = reach.get(unit).find((outer) => holders[outer].length < position.lack[outer]);
    if (open !== undefined) return holders[open].push(unit) > 0;
    for (const outer of reach.get(unit)) {
      const place = holders[outer].findIndex((other) => !visited.has(other) && extend(other, visited));
      if (place < 0) continue;
      holders[outer][place] = unit;
      return true;
    }
    return false;
  }
  for (const unit of inner.flatMap((unit) => Array(position.lack[unit]).fill(unit))) {
    const visited = new Set();
    if (!extend(unit, visited)) return { crowded: ascending(visited) };
  }
  return { holders };
}

function* combinations(items, size) {
  if (size === 0) return yield [];
  for (const [at, first] of items.entries()) {
    for (const rest of combinations(items.slice(at + 1), size - 1)) yield [first, ...rest];
  }
}

function confinementOfPair(position, kind, outer) {
  const inner = position.openUnits().filter((unit) => kindOf(unit) === kind);
  const reach = new Map(inner.map((unit) => [unit, reachOf(position, squaresOf[unit], outer)]));
  const { holders, crowded } = matching(position, inner, reach);
  if (crowded) {
    const narrow = inner.filter((unit) => reach.get(unit).length < FEW_UNITS * perRow);
    for (let size = 1; size < Math.min(crowded.length, FEW_UNITS + 1); size++) {
      for (const units of combinations(narrow, size)) {
        const step = confinement(position, units, outer);
        if (step?.technique === "crowded") return step;
      }
    }
    return confinement(position, crowded, outer);
  }
  const groupOf = (first) => {
    // A set that grows while it is walked is walked to its end.
    const group = new Set([first]);
    for (const unit of group) reach.get(unit).forEach((outer) => holders[outer].forEach((other) => group.add(other)));
    return ascending(group);
  };
  // All units together are confined to all the others, which excludes nothing.
  const groups = inner.map(groupOf).filter((group) => group.length < inner.length);
  const steps = groups.map((group) => confinement(position, group, outer)).filter(Boolean);
  return least(steps, (step) => [step.units.length]);
}

// The fewest units that are crowded, or else the fewest whose confinement excludes a square.
function smallestConfinement(position) {
  const pairs = PAIRS.filter((pair) => Math.max(...pair) < kinds);
  const steps = pairs.map(([kind, outer]) => confinementOfPair(position, kind, outer)).filter(Boolean);
  return least(steps, (step) => [!isContradiction(step), step.units.length]);
}

