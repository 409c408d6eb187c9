// The hint for a board as it stands: its first wrong move, or else the simplest step.
//
// A move is `[square, "piece" or "mark"]`. A hint is a step with its `reason`, and the `position` on which it is taken.

const movesOf = (moves, what) => moves.filter(([, holds]) => holds === what).map(([at]) => at);
const positionAfter = (moves) => Position.of(movesOf(moves, "piece"), movesOf(moves, "mark"));
const agrees = (solution, [at, holds]) => solution.includes(at) === (holds === "piece");

function solutionAfter(moves) {
  const queens = [...given, ...movesOf(moves, "piece")];
  const hasClash = queens.some((at, index) => tellClash(at, queens.slice(0, index)));
  return hasClash ? undefined : anySolution(positionAfter(moves));
}

// The first move that leaves no solution, with a solution of those before it.
function firstMistake(moves) {
  let solution = data.solutions[0];
  for (const [index, move] of moves.entries()) {
    const next = agrees(solution, move) ? solution : solutionAfter(moves.slice(0, index + 1));
    if (!next) return { move, solution };
    solution = next;
  }
}

// Its reason rests on the right moves alone, whenever they were made.
function hintOfMistake(moves, { move, solution }) {
  const [[at, holds], right] = [move, moves.filter((other) => agrees(solution, other))];
  const clash = holds === "piece" ? tellClash(at, [...given, ...movesOf(right, "piece")]) : undefined;
  const position = positionAfter(clash ? right : [...right, move]);
  const steps = clash ? [] : (refutation(position) ?? []);
  const reason = `The ${holds === "piece" ? piece : "mark"} on (${nameOf(at)}) is wrong: with it, ${clash ?? tellChain(steps)}.`;
  return makeStep("wrong-move", { wrong: [at], steps, reason, position });
}

// Where no plain case fails. `isHasty` says that not all could be tried.
function hardStep(position, solution, isHasty) {
  const other = inTime(TIME_FOR_SEARCH, () => otherSolution(position, solution));
  if (other === OUT_OF_TIME) return undefined;
  if (other) {
    const differing = solution.findIndex((at, index) => at !== other[index]);
    return makeStep("several", { solutions: solution[differing] < other[differing] ? [solution, other] : [other, solution], isHasty });
  }
  const tightest = position.tightest();
  const wrong = tightest.find((at) => !solution.includes(at));
  const steps = refutation(position.withQueen(wrong));
  return steps ? makeCase(wrong, steps) : makeStep("search", { places: tightest.filter((at) => solution.includes(at)), isHasty });
}

function nextStep(position, solution) {
  let isHasty = false;
  const attempt = (search) => (isHasty = inTime(TIME_FOR_CASES, search) === OUT_OF_TIME || isHasty);
  return simplest(position, WOULD_EMPTY) ?? shortestCase(position, attempt) ?? hardStep(position, solution, isHasty);
}

// The moves are in the order in which they were made, and do not solve the puzzle.
function findHint(moves) {
  if (data.refutation) return { ...completed(data.refutation), position: Position.of(), isOfPuzzle: true };
  const found = inTime(TIME_FOR_SEARCH, () => solutionAfter(moves) ?? firstMistake(moves));
  if (found.move) return hintOfMistake(moves, found);
  const position = positionAfter(moves);
  const step = found === OUT_OF_TIME ? undefined : nextStep(position, found);
  if (!step) return makeStep("none", { reason: "This board takes too long to search, so there is no hint for it.", position });
  return { ...step, reason: asSentence(tellStep(step)), position };
}

// The moves that carry a hint out.
function movesOfHint({ places, excludes, wrong }) {
  return [...places.map((at) => [at, "piece"]), ...excludes.map((at) => [at, "mark"]), ...wrong.map((at) => [at, "empty"])];
}

// Whether a hint that was given on the board `before` is still of use. Taps on its own squares may be on the way to it, and
// a mark elsewhere makes it no less true.
function stillHolds(hint, before, board) {
  const own = new Map(movesOfHint(hint));
  const isDone = ([at, wanted]) => (wanted === "empty" ? board[at] !== before[at] : board[at] === wanted);
  const isHarmless = (at) => own.has(at) || board[at] === before[at] || (before[at] === "empty" && board[at] === "mark");
  return ![...own].every(isDone) && allSquares.every(isHarmless);
}

