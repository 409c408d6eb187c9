// Buttons, taps and keys.

function play(moves) {
  game.play(moves);
  if (state.hint && !stillHolds(state.hint, state.hinted, game.board())) showHint(null);
}

// `wanted` is "tap", or what the square is to hold. Asking for what it holds clears it.
function act(at, wanted) {
  state.cursor = at;
  const holds = game.board()[at];
  const next = wanted === "tap" ? { empty: "mark", mark: "piece", piece: "empty" }[holds] : wanted === holds ? "empty" : wanted;
  if (state.explained === null) play([[at, next]]);
  show();
}

function turnTo(done) {
  game.goTo(done);
  play([]);
}

const actions = {
  undo: () => turnTo(game.done - 1),
  redo: () => turnTo(game.done + 1),
  hint: () => showHint(findHint(game.moves())),
  apply: () => play(movesOfHint(state.hint)),
  clear() {
    showHint(null);
    play(allSquares.map((at) => [at, "empty"]));
  },
  explain: () => showStep(0),
  rivals: () => showStep(explanation.length - 1),
  back: () => showStep(state.explained - 1),
  next: () => showStep(state.explained + 1),
  resume() {
    state.explained = null;
    showHint(null);
  },
  earlier: () => state.part--,
  later: () => state.part++,
};
// Where the focus goes when a button hides itself.
const SUCCESSORS = { explain: "next", rivals: "later", resume: "explain" };

function press(id) {
  if (byId(id).getAttribute("aria-disabled") === "true" || byId(id).closest("[hidden]")) return;
  actions[id]();
  show();
  if (id in SUCCESSORS) byId(SUCCESSORS[id]).focus();
}

const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
const ON_SQUARE = { " ": "tap", enter: "tap", x: "mark", q: "piece", delete: "empty", backspace: "empty" };
const IN_GAME = { u: "undo", r: "redo", h: "hint", t: "apply", ",": "earlier", ".": "later" };
const IN_EXPLANATION = { arrowleft: "back", arrowright: "next", escape: "resume", ",": "earlier", ".": "later" };

// Says whether the key has a meaning.
function pressKey({ key: name, ctrlKey, metaKey, shiftKey, target }) {
  const [key, isPlaying] = [name.toLowerCase(), state.explained === null];
  const commands = { z: shiftKey ? "redo" : "undo", y: "redo" };
  const button = (ctrlKey || metaKey ? commands : isPlaying ? IN_GAME : IN_EXPLANATION)[key];
  // Space and Enter belong to a control that has the focus.
  const isForControl = ON_SQUARE[key] === "tap" && target.matches?.("button, input");
  if (button) {
    press(button);
    return true;
  }
  if (ctrlKey || metaKey || !isPlaying || isForControl || !(key in ARROWS || key in ON_SQUARE)) return false;
  if (key in ARROWS) {
    const [row, column] = [rowOf, columnOf].map((axis, at) => Math.min(Math.max(axis(state.cursor) + ARROWS[key][at], 0), n - 1));
    state.cursor = row * n + column;
    show();
  } else {
    act(state.cursor, ON_SQUARE[key]);
  }
  squares[state.cursor].focus();
  return true;
}

// Another tab may have gone on with this game.
function reload() {
  game.load();
  play([]);
  show();
}

squares.forEach((square, at) => {
  square.addEventListener("click", () => act(at, "tap"));
  square.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    act(at, "piece");
  });
});
Object.keys(actions).forEach((id) => byId(id).addEventListener("click", () => press(id)));
["colours", "dots"].forEach((id) => byId(id).addEventListener("change", show));
addEventListener("keydown", (event) => !event.altKey && pressKey(event) && event.preventDefault());
addEventListener("storage", (event) => event.key === Game.KEY && reload());
addEventListener("pageshow", reload);
reload();
