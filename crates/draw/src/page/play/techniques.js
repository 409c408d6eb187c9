// The steps that take no guess, as in `techniques.rs`. A test holds the two to the same sentences.

// The hardest technique that may be used.
const [ONLY_SQUARE, WOULD_EMPTY] = [0, 1];

// Queens that are put on a position for a moment, to see whether a unit can be filled.
class Way {
  constructor(position, unit) {
    Object.assign(this, { unit, own: position.freeIn(unit), lack: position.lack.slice(), queens: [] });
  }

  allows(at) {
    for (const unit of unitsOf[at]) if (this.lack[unit] === 0) return false;
    for (const queen of this.queens) if (attacks(queen, at)) return false;
    return true;
  }

  put(at) {
    this.queens.push(at);
    for (const unit of unitsOf[at]) this.lack[unit]--;
  }

  lift() {
    for (const unit of unitsOf[this.queens.pop()]) this.lack[unit]++;
  }

  clear() {
    while (this.queens.length) this.lift();
  }

  // Fills the unit, if that can be done without the square `shunned`.
  fill(shunned = -1, from = 0) {
    if (this.lack[this.unit] === 0) return true;
    for (let next = from; next + this.lack[this.unit] <= this.own.length; next++) {
      const at = this.own[next];
      if (at === shunned || !this.allows(at)) continue;
      this.put(at);
      if (this.fill(shunned, next + 1)) return true;
      this.lift();
    }
    return false;
  }
}

// The squares that a unit cannot do without, or that it has no room.
function onlySquares(position, unit) {
  const way = new Way(position, unit);
  if (!way.fill()) return makeStep("no-room", { units: [unit] });
  let places = [...way.queens];
  for (const at of [...places]) {
    way.clear();
    if (places.includes(at) && way.fill(at)) places = places.filter((other) => way.queens.includes(other));
  }
  return places.length ? makeStep("only-square", { units: [unit], places }) : undefined;
}

// The squares on which a queen would leave a unit too little room. One way to fill it clears all that it spares.
function wouldEmpty(position, unit) {
  const [way, excludes] = [new Way(position, unit), []];
  let untried = position.freeOf(allSquares);
  while (untried.length) {
    const at = untried.pop();
    way.put(at);
    if (way.fill()) untried = untried.filter((other) => !way.queens.includes(other) && !way.allows(other));
    else excludes.unshift(at);
    way.clear();
  }
  return excludes.length ? makeStep("would-empty", { units: [unit], excludes }) : undefined;
}

function bestInUnits(position, technique) {
  const steps = position.openUnits().map((unit) => technique(position, unit)).filter(Boolean);
  return least(steps, (step) => [!isContradiction(step), position.freeIn(step.units[0]).length, -step.excludes.length]);
}

// The simplest step within reach. A contradiction comes before any other.
function simplest(position, reach) {
  watchClock();
  const only = bestInUnits(position, onlySquares);
  if (reach === ONLY_SQUARE || (only && isContradiction(only))) return only;
  const confined = smallestConfinement(position);
  if (confined && isContradiction(confined)) return confined;
  return only ?? confined ?? bestInUnits(position, wouldEmpty);
}

// Takes every step within reach, as they come and the cheap ones first. False if that ends in a contradiction.
function settle(position, reach) {
  let isSound = true;
  const take = (step) => {
    if (step && isContradiction(step)) isSound = false;
    else if (step) position.take(step);
    return step !== undefined;
  };
  const sweep = (technique) => position.openUnits().filter((unit) => isSound && take(technique(position, unit))).length > 0;
  const takeHarder = () => reach === WOULD_EMPTY && (sweep(wouldEmpty) || take(smallestConfinement(position)));
  while (isSound && (sweep(onlySquares) || takeHarder())) watchClock();
  return isSound;
}

