// What the page shows: the game, perhaps with a hint, or in its place a step of the explanation.

const game = new Game();
const explanation = data.explanation.map(completed);
const state = {
  // The hint, and the board on which it was given.
  hint: null,
  hinted: null,
  // The step of the explanation that is shown, if any.
  explained: null,
  // The views of the hint or the step, and which of them is shown.
  views: [],
  part: 0,
  cursor: 0,
};

const movesBefore = (index) => explanation.slice(0, index).flatMap(movesOfHint).filter(([at]) => start[at] === "empty");

function showHint(hint) {
  Object.assign(state, { hint, hinted: game.board(), views: hint ? viewsOf(hint, hint.position) : [], part: 0 });
}

function showStep(index) {
  const views = viewsOf(explanation[index], positionAfter(movesBefore(index)));
  Object.assign(state, { hint: null, explained: index, views, part: 0 });
}

function shownBoard() {
  const { explained, hint } = state;
  if (explained === null) return hint?.isOfPuzzle ? start : game.board();
  // What a step excludes is drawn by its view.
  return boardAfter([...movesBefore(explained), ...explanation[explained].places.map((at) => [at, "piece"])]);
}

function messageOf(pieces, clashes, isSolved) {
  const { explained, views, part } = state;
  const step = explained === null ? "" : `Step ${explained + 1} of ${explanation.length}. `;
  if (views.length) return `${step}${part ? `Part ${part} of ${views.length - 1}. ` : ""}${views[part].text}`;
  if (isSolved) return "Solved!";
  return `${pieces.length} of ${n * perRow} placed.${clashes.length ? " Those in a dashed ring break a rule." : ""}`;
}

function show() {
  const { hint, explained, views, part, cursor } = state;
  const [board, isPlaying] = [shownBoard(), explained === null];
  const pieces = piecesOn(board);
  const clashes = pieces.filter((at) => blocked.includes(at) || tellClash(at, pieces.filter((other) => other !== at)));
  const isSolved = isPlaying && pieces.length === n * perRow && !clashes.length;
  // A step of the explanation is drawn on the position before it, whose choices it compares.
  const { free } = positionAfter(isPlaying ? allSquares.map((at) => [at, board[at]]) : movesBefore(explained));
  const hasDots = byId("dots").checked || views.length > 0;
  drawBoard(board, views[part] ?? { wrong: clashes }, (at) => hasDots && board[at] === "empty" && !free[at], cursor);
  grid.classList.toggle("plain", !byId("colours").checked);
  byId("game").classList.toggle("solved", isSolved);
  byId("message").textContent = messageOf(pieces, clashes, isSolved);
  const hidden = {
    playing: !isPlaying,
    explaining: isPlaying,
    parts: views.length < 2,
    rivals: !isPlaying || data.solutions.length < 2,
    unkept: game.isKept,
  };
  Object.entries(hidden).forEach(([id, isHidden]) => (byId(id).hidden = isHidden));
  // A button that is truly disabled would drop the keyboard's focus.
  const idle = {
    undo: game.done === 0,
    redo: game.done === game.turns.length,
    hint: isSolved,
    apply: !hint || hint.isOfPuzzle === true || !movesOfHint(hint).length,
    clear: !game.moves().length,
    back: explained === 0,
    next: explained === explanation.length - 1,
    earlier: part === 0,
    later: part >= views.length - 1,
  };
  Object.entries(idle).forEach(([id, isIdle]) => byId(id).setAttribute("aria-disabled", isIdle));
}

