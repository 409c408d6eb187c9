// Cases: put a queen on a square, and follow the steps from there to a contradiction. It is `cases.rs`, held to the clock.

// Of the squares that fail, this many are worked out in full.
const CANDIDATES = 12;
// No harder steps are tried in search of a case that is shorter than this.
const SHORT = 3;
// Longer refutations stay as they are, since trimming takes the square of the length.
const MAX_TRIMMED = 300;
const MAX_DEPTH = 20;
// The milliseconds for one attempt at a case.
const TIME_FOR_CASES = 1500;

// How much a reader has to follow.
const lengthOf = (steps) => steps.reduce((sum, step) => sum + Math.max(step.units.length, 1) + lengthOf(step.steps), 0);
const makeCase = (at, steps) => makeStep("case", { excludes: [at], steps });
const shortestOf = (chains) => least(chains.filter(Array.isArray), (steps) => [lengthOf(steps)]);

// Takes the simplest steps until there are none, and says whether they end in a contradiction.
function follow(position, reach, steps) {
  for (let step; (step = simplest(position, reach)); position.take(step)) {
    steps.push(step);
    if (isContradiction(step)) return true;
  }
  return false;
}

function chain(position, reach) {
  const steps = [];
  return follow(position.copy(), reach, steps) ? steps : undefined;
}

// What is left of a step on a position that knows less than the one on which it was found.
function again(position, step) {
  if (step.technique === "only-square" || step.technique === "no-room") return onlySquares(position, step.units[0]);
  if (step.technique === "would-empty") return wouldEmpty(position, step.units[0]);
  if (step.technique !== "case") return confinement(position, step.units, step.outer);
  const [at] = position.freeOf(step.excludes);
  const steps = at === undefined ? undefined : replay(position.withQueen(at), step.steps);
  return steps && makeCase(at, steps);
}

// The steps that still do something, if they still end in a contradiction.
function replay(start, steps) {
  const [position, taken] = [start.copy(), []];
  for (const old of steps) {
    const step = again(position, old);
    if (!step) continue;
    position.take(step);
    taken.push(step);
    if (isContradiction(step)) return taken;
  }
  return undefined;
}

// Leaves out each step in turn, for as long as there is time.
function trim(position, steps) {
  const first = lengthOf(steps) <= MAX_TRIMMED ? steps.length - 2 : -1;
  for (let skipped = first; skipped >= 0 && performance.now() < deadline; skipped--) {
    if (skipped + 1 < steps.length) steps = replay(position, steps.filter((_, at) => at !== skipped)) ?? steps;
  }
  return steps;
}

// Adds the cases that fail by steps within reach. Those that are found in time stay in the list.
function addFailing(position, reach, cases) {
  for (const at of position.freeOf(allSquares)) {
    watchClock();
    const tried = position.withQueen(at);
    const steps = settle(tried.copy(), reach) ? undefined : chain(tried, reach);
    if (steps) cases.push(makeCase(at, steps));
  }
}

function shortestAmong(position, cases) {
  const candidates = cases.sort((a, b) => lengthOf(a.steps) - lengthOf(b.steps)).slice(0, CANDIDATES);
  const trimmed = candidates.map(({ excludes: [at], steps }) => makeCase(at, trim(position.withQueen(at), steps)));
  return least(trimmed, (step) => [lengthOf(step.steps)]);
}

// The shortest case that is found with no other inside it. `attempt` runs the search for one reach.
function shortestCase(position, attempt = (search) => search()) {
  const within = (reach) => {
    const cases = [];
    attempt(() => addFailing(position, reach, cases));
    return shortestAmong(position, cases);
  };
  const plain = within(ONLY_SQUARE);
  if (plain && lengthOf(plain.steps) <= SHORT) return plain;
  return least([plain, within(WOULD_EMPTY)].filter(Boolean), (step) => [lengthOf(step.steps)]);
}

// If `isGreedy`, the shortest case comes first wherever it is. Otherwise all go to one unit, until that has no room.
function refute(start, depth, isGreedy) {
  const [position, steps] = [start.copy(), []];
  while (!follow(position, WOULD_EMPTY, steps)) {
    const [at] = position.tightest();
    if (at === undefined || depth >= MAX_DEPTH) return undefined;
    const step = (isGreedy && shortestCase(position)) || makeCase(at, refute(position.withQueen(at), depth + 1, isGreedy));
    if (!step.steps) return undefined;
    position.take(step);
    steps.push(step);
  }
  return trim(start, steps);
}

// The shortest refutation that is found in time of a position with no solution.
function refutation(position) {
  const plain = () => {
    const steps = chain(position, ONLY_SQUARE);
    return steps && trim(position, steps);
  };
  const attempts = [() => refute(position, 0, false), () => refute(position, 0, true), plain];
  return shortestOf(attempts.map((attempt) => inTime(TIME_FOR_CASES, attempt)));
}

