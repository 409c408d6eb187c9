// What is drawn for a step. A view has a `text`, and for each sign the squares that get it.
//
// The first view is of the whole step. A case then has one for each of its own steps, and two solutions have one each.

// A position part of the way through a case, with the queens that are tried and those that they force.
const stageOf = (position) => ({ start: position, position, tried: [], forced: [] });

// The steps inside a step, each with the stage on which it is taken.
function partsOf(stage, step) {
  const tried = step.technique === "case" ? step.excludes : [];
  let next = { ...stage, position: stage.position.copy(), tried: [...stage.tried, ...tried] };
  tried.forEach((at) => next.position.place(at));
  return step.steps.map((part) => {
    const before = next;
    next = { ...before, position: before.position.copy(), forced: [...before.forced, ...part.places] };
    next.position.take(part);
    return [before, part];
  });
}

// For a step that has steps of its own, those at their end.
function signsOf(stage, step) {
  if (step.steps.length) return signsOf(...partsOf(stage, step).at(-1));
  const { start, position, tried } = stage;
  const covered = (units) => units.flatMap((unit) => squaresOf[unit]);
  const isDecided = (at) => step.places.includes(at) || step.excludes.includes(at);
  return {
    subject: covered(step.units),
    within: covered(step.within),
    fails: isContradiction(step),
    choice: position.freeOf(covered(step.units)).filter((at) => !isDecided(at)),
    lost: start.freeOf(allSquares).filter((at) => !position.free[at] && !position.queens.includes(at)),
    tried,
    forced: stage.isSupposed ? [...stage.forced, ...step.places] : [],
    places: step.places,
    excludes: step.excludes,
  };
}

// One view for each step inside a step, at any depth.
function viewsOfParts(stage, step) {
  return partsOf(stage, step).flatMap(([inner, part]) => {
    const view = (text) => ({ ...signsOf(inner, part), text: asSentence(text) });
    if (part.technique !== "case") return [view(clauseOf(part))];
    const [[first]] = partsOf(inner, part);
    const opening = { ...signsOf(first, makeStep("none")), text: `Try a further ${piece}, on ${tellSquares(part.excludes)}.` };
    const closing = { ...signsOf(inner, makeStep("none", { excludes: part.excludes })), text: `So ${tellSquares(part.excludes)} is ruled out.` };
    return [opening, ...viewsOfParts(inner, part), closing];
  });
}

function viewsOfRivals(position, solutions, reason) {
  const open = (solution) => solution.filter((at) => !position.queens.includes(at));
  const own = solutions.map((solution, index) => solution.filter((at) => !solutions[1 - index].includes(at)));
  const labels = new Map(own.flatMap((squares, index) => squares.map((at) => [at, index + 1])));
  const both = { supposed: solutions.flatMap(open), differing: own.flat(), labels };
  const alone = (solution, index) => ({
    text: `Solution ${index + 1} of the two. The ringed ${piece}s are not in the other.`,
    supposed: open(solution),
    differing: own[index],
  });
  return [{ ...both, text: reason }, ...solutions.map(alone)];
}

function viewsOf(step, position) {
  if (step.technique === "several") return viewsOfRivals(position, step.solutions, step.reason);
  const stage = { ...stageOf(position), isSupposed: step.steps.length > 0 };
  const whole = { ...signsOf(stage, step), excludes: step.excludes, text: step.reason };
  const parts = step.steps.length > 1 ? viewsOfParts(stage, step) : [];
  return [whole, ...parts].map(({ tried, forced, ...view }) => ({
    ...view,
    wrong: step.wrong,
    tried,
    supposed: [...tried, ...forced],
    labels: new Map([...tried.map((at) => [at, "?"]), ...forced.map((at, index) => [at, index + 1])]),
  }));
}

