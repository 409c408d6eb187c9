// The player's game: its turns, for undo and redo, and their copy in the browser's storage.
//
// A turn is a list of moves, each `[square, "empty", "mark" or "piece"]`. A board says what each square holds, which may
// also be "given" or "blocked".

const start = allSquares.map(() => "empty");
blocked.forEach((at) => (start[at] = "blocked"));
given.forEach((at) => (start[at] = "given"));

const piecesOn = (board) => allSquares.filter((at) => board[at] === "piece" || board[at] === "given");

function boardAfter(moves) {
  const board = [...start];
  moves.forEach(([at, holds]) => (board[at] = holds));
  return board;
}

class Game {
  // All pages from files may share one storage, so the puzzle itself is the key.
  static KEY = `linefree:${JSON.stringify([n, perRow, torus, touching, regions?.squares, given, blocked])}`;
  static FORMAT = 1;

  turns = [];
  // How many of the turns stand. The others were undone.
  done = 0;
  isKept = true;

  // The moves that stand on the board, in the order in which they were made.
  moves() {
    const standing = new Map();
    for (const [at, holds] of this.turns.slice(0, this.done).flat()) {
      standing.delete(at);
      if (holds !== "empty") standing.set(at, holds);
    }
    return [...standing];
  }

  board() {
    return boardAfter(this.moves());
  }

  play(moves) {
    const board = this.board();
    const turn = moves.filter(([at, holds]) => start[at] === "empty" && board[at] !== holds);
    if (!turn.length) return;
    this.turns.splice(this.done, Infinity, turn);
    this.goTo(this.turns.length);
  }

  goTo(done) {
    this.done = done;
    this.withStorage(() => localStorage.setItem(Game.KEY, JSON.stringify({ format: Game.FORMAT, turns: this.turns, done })));
  }

  load() {
    this.withStorage(() => {
      const { format, turns, done } = JSON.parse(localStorage.getItem(Game.KEY)) ?? {};
      const isMove = ([at, holds]) => start[at] === "empty" && ["empty", "mark", "piece"].includes(holds);
      if (format === Game.FORMAT && turns.flat().every(isMove) && done in [...turns, null]) Object.assign(this, { turns, done });
    });
  }

  // A browser may refuse its storage, as it does to a page in a notebook.
  withStorage(use) {
    try {
      use();
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }
}

