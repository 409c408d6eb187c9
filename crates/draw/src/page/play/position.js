// A half-solved board: its queens, the squares that are still free, and how many queens each unit lacks.
class Position {
  constructor(free, lack, queens) {
    Object.assign(this, { free, lack, queens });
  }

  // The puzzle with these further queens, and with these squares ruled out.
  static of(queens = [], marks = []) {
    const position = new Position(new Uint8Array(n * n).fill(1), new Int8Array(kinds * n).fill(perRow), []);
    position.exclude([...blocked, ...marks]);
    [...given, ...queens].forEach((at) => position.place(at));
    return position;
  }

  copy() {
    return new Position(this.free.slice(), this.lack.slice(), [...this.queens]);
  }

  exclude(squares) {
    for (const at of squares) this.free[at] = 0;
  }

  place(at) {
    this.queens.push(at);
    this.exclude(nearTo(at));
    for (const unit of unitsOf[at]) {
      if (--this.lack[unit] === 0) this.exclude(squaresOf[unit]);
    }
  }

  take(step) {
    this.exclude(step.excludes);
    step.places.forEach((at) => this.place(at));
  }

  withQueen(at) {
    const next = this.copy();
    next.place(at);
    return next;
  }

  freeOf(squares) {
    return squares.filter((at) => this.free[at]);
  }

  freeIn(unit) {
    return this.freeOf(squaresOf[unit]);
  }

  openUnits() {
    return unitsInOrder.filter((unit) => this.lack[unit] > 0);
  }

  // The free squares of the unit that has the fewest to spare.
  tightest() {
    const unit = least(this.openUnits(), (unit) => [Math.floor((64 * this.freeIn(unit).length) / this.lack[unit])]);
    return unit === undefined ? [] : this.freeIn(unit);
  }
}

// A page must not hang, so all that can take long looks at the clock. It runs inside `inTime`.
const OUT_OF_TIME = Symbol("out of time");
let deadline = Infinity;

function watchClock() {
  if (performance.now() > deadline) throw OUT_OF_TIME;
}

// What `work` gives, or `OUT_OF_TIME`.
function inTime(milliseconds, work) {
  deadline = performance.now() + milliseconds;
  try {
    return work();
  } catch (thrown) {
    if (thrown !== OUT_OF_TIME) throw thrown;
    return thrown;
  } finally {
    deadline = Infinity;
  }
}

