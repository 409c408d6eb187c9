// Solutions that agree with a position, on a puzzle that has several. A solution is the list of its queens.

// The milliseconds for the searches of one hint.
const TIME_FOR_SEARCH = 4000;
const isUnique = data.solutions.length === 1;
// Those that are known, which often spare a search.
const knownSolutions = [...data.solutions];

function search(position) {
  while (settle(position, perRow > 1 ? WOULD_EMPTY : ONLY_SQUARE)) {
    watchClock();
    const [at] = position.tightest();
    if (at === undefined) return ascending(position.queens);
    const solution = search(position.withQueen(at));
    if (solution) return solution;
    position.exclude([at]);
  }
  return undefined;
}

function anySolution(position) {
  const isOpen = (at) => position.free[at] || position.queens.includes(at);
  const known = knownSolutions.find((solution) => solution.every(isOpen) && position.queens.every((at) => solution.includes(at)));
  if (known || isUnique) return known;
  const found = search(position.copy());
  if (found) knownSolutions.push(found);
  return found;
}

// Any other solution lacks one of this one's queens, and has all those before her.
function otherSolution(start, solution) {
  const position = start.copy();
  for (const at of start.freeOf(solution)) {
    const without = position.copy();
    without.exclude([at]);
    const other = anySolution(without);
    if (other) return other;
    position.place(at);
  }
  return undefined;
}

