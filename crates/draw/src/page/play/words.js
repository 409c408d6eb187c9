// Steps as sentences, in the words of `steps.rs`.

// A sentence tells this many steps that lead to a contradiction, and counts the others.
const TOLD_STEPS = 6;
const hasSeveral = perRow > 1;
const NO_ROOM = hasSeveral ? "too little room for its stars" : "no free square";

const plural = (count) => (count === 1 ? "" : "s");
const series = (items, joint) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}` : items.join(""));
const asSentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;
const nameOf = (at) => `row ${rowOf(at) + 1}, column ${columnOf(at) + 1}`;

// `2`, `4 to 8`
function runsOf(numbers) {
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1).push(number);
    else runs.push([number]);
  }
  return runs.flatMap((run) => (run.length > 3 ? [`${run[0]} to ${run.at(-1)}`] : run));
}

// `(row 1, columns 2 and 4 to 8) and (row 2, column 1)`, or by columns where that takes fewer brackets.
function tellSquares(squares, joint = "and") {
  const isByColumns = new Set(squares.map(columnOf)).size < new Set(squares.map(rowOf)).size;
  const [lineOf, otherOf] = isByColumns ? [columnOf, rowOf] : [rowOf, columnOf];
  const bracket = (line) => {
    const numbers = ascending(squares.filter((at) => lineOf(at) === line).map((at) => otherOf(at) + 1));
    const others = `${joint === "or" ? "" : plural(numbers.length)} ${series(runsOf(numbers), joint)}`;
    return isByColumns ? `(row${others}, column ${line + 1})` : `(row ${line + 1}, column${others})`;
  };
  return series(ascending(squares.map(lineOf)).map(bracket), joint);
}

// `regions A and B`
function tellUnits(units) {
  const names = units.map((unit) => (kindOf(unit) === REGION ? regions.labels[unit % n] : (unit % n) + 1));
  return `${["row", "column", "region"][kindOf(units[0])]}${plural(units.length)} ${series(names, "and")}`;
}

// A step among others that lead to a contradiction.
function clauseOf(step) {
  const [units, within, count] = [tellUnits(step.units), tellUnits(step.within), step.units.length];
  switch (step.technique) {
    case "only-square":
      return `${units} must use ${tellSquares(step.places)}`;
    case "confined":
      return `${units} take${count === 1 ? "s" : ""} up ${within}`;
    case "would-empty":
      return `${units} rules out ${tellSquares(step.excludes)}`;
    case "case":
      return `a ${piece} on ${tellSquares(step.excludes)} fails too`;
    case "crowded":
      if (hasSeveral) return `${units} can use only ${within}, where too few stars are missing`;
      return count === 2 ? `${units} both need ${within}` : `${units} need ${count} ${piece}s, but can use only ${within}`;
    default:
      return `${units} has ${NO_ROOM}`;
  }
}

const withInner = (steps) => steps.reduce((sum, step) => sum + 1 + withInner(step.steps), 0);

// The steps of a refutation, as one clause.
function tellChain(steps) {
  if (!steps.length) return "a complete search finds no solution";
  const [before, end] = [steps.slice(0, -1), clauseOf(steps.at(-1))];
  if (before.some((step) => step.technique === "case")) return `after ${withInner(before)} steps that try further ${piece}s, ${end}`;
  const told = before.length > TOLD_STEPS ? TOLD_STEPS / 2 : before.length;
  const lead = before.slice(0, told).map(clauseOf).join(", then ");
  if (told === 0) return end;
  return told === before.length ? `${lead}, and then ${end}` : `${lead}, and after ${before.length - told} more steps ${end}`;
}

function tellConfined({ units, within, excludes }) {
  const all = ["", `the ${piece}`, `both ${piece}s`][within.length] ?? `all ${within.length} ${piece}s`;
  const need = `need${units.length === 1 ? "s" : ""} ${hasSeveral ? "every star that is still missing" : all}`;
  return `${tellUnits(units)} can use only ${tellUnits(within)}, and so ${need} there, which excludes ${tellSquares(excludes)}`;
}

function tellStep(step) {
  const [units, places] = [tellUnits(step.units), tellSquares(step.places)];
  const excluded = step.excludes.length === 1 ? "that square is excluded" : "those squares are excluded";
  const piecesGo = step.places.length === 1 ? `a ${piece} goes` : `${piece}s go`;
  switch (step.technique) {
    case "only-square":
      if (hasSeveral) return `every way to fit the stars of ${units} uses ${places}, so ${piecesGo} there`;
      return `${units} has only one free square, so its ${piece} goes on ${places}`;
    case "confined":
      return tellConfined(step);
    case "would-empty":
      return `a ${piece} on ${tellSquares(step.excludes, "or")} would leave ${units} ${NO_ROOM}, so ${excluded}`;
    case "case":
      return `with a ${piece} on ${tellSquares(step.excludes)}, ${tellChain(step.steps)}, so ${excluded}`;
    case "search":
      return `no short case ${step.isHasty ? "is found in time" : "helps here"}, but a complete search shows that ${piecesGo} on ${places}`;
    case "several": {
      const row = step.solutions[0].findIndex((at, index) => at !== step.solutions[1][index]);
      const [one, another] = step.solutions.map((solution) => tellSquares([solution[row]]));
      const stuck = step.isHasty ? "no step is found in time" : "no step is left";
      return `${stuck}, and there is more than one solution: one has a ${piece} on ${one}, and another on ${another}`;
    }
  }
}

// The rule that a queen breaks, beside others that keep the rules.
function tellClash(at, others) {
  const pair = (other, what) => `the ${piece}s at ${ascending([at, other]).map((own) => `(${nameOf(own)})`).join(" and ")} ${what}`;
  for (const unit of unitsOf[at]) {
    const sharing = others.filter((other) => unitsOf[other].includes(unit));
    if (sharing.length < perRow) continue;
    if (hasSeveral) return `${tellUnits([unit])} has more than ${perRow} stars`;
    return pair(sharing[0], `share a ${["row", "column", "region"][kindOf(unit)]}`);
  }
  const other = ascending(others).find((other) => attacks(other, at));
  return other === undefined ? undefined : pair(other, touching ? "touch" : `share a diagonal${torus ? " of the torus" : ""}`);
}

