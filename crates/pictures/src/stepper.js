const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const puzzle = data[0];
const side = puzzle.symbols.length;
const start = { kind: "start", text: "The puzzle, with the candidates of each cell.", depth: 0, removed: [], cells: [], units: [], lines: [] };
const steps = [start].concat(data.slice(1));
const lastStep = steps.length - 1;
const peers = puzzle.givens.map((_, cell) => puzzle.units.filter((unit) => unit.includes(cell)).flat());

// Each step builds on one earlier step, so no grid has to be stored, and abandoned cases are never replayed.
const openGuesses = [];
const solutions = steps.filter((step) => step.kind === "solution");
steps.forEach((step, index) => {
  if (step.kind === "guess") openGuesses.push(step);
  step.parent = step.kind === "backtrack" ? openGuesses.pop().parent : steps[index - 1];
  if (step.kind === "conclusion" && solutions.length > 0) step.parent = solutions[0];
});

function gridAfter(step) {
  const grid = puzzle.allowed.map((digits) => ({ digit: 0, candidates: new Set(digits), assumed: false }));
  const isAnswer = step.kind === "conclusion" && solutions.length > 0;
  const place = (cell, digit, assumed) => {
    for (const peer of peers[cell]) grid[peer].candidates.delete(digit);
    grid[cell] = { digit, candidates: new Set(), assumed };
  };
  puzzle.givens.forEach((digit, cell) => digit && place(cell, digit, false));
  for (let taken = step; taken; taken = taken.parent) {
    if (taken.placed) place(...taken.placed, taken.depth > 0 && !isAnswer);
    for (const [cell, digit] of taken.removed) grid[cell].candidates.delete(digit);
  }
  return grid;
}

function corner(cell) {
  return [(cell % side) * puzzle.cellSize, Math.floor(cell / side) * puzzle.cellSize];
}

// The middle of a candidate's digit, which is above its baseline.
function centre([cell, digit]) {
  const [[left, top], [x, y]] = [corner(cell), puzzle.candidateAnchors[digit - 1]];
  return [left + x, top + y - puzzle.cellSize * 0.09];
}

function shape(tag, cell, [x, y], className, text = "") {
  const [left, top] = corner(cell);
  const element = svgElement(tag, { x: left + x, y: top + y, class: className });
  element.textContent = text;
  return element;
}

function shade(cell, className) {
  const square = shape("rect", cell, [0, 0], className);
  for (const extent of ["width", "height"]) square.setAttribute(extent, puzzle.cellSize);
  return square;
}

function drawGrid(step) {
  // A chain runs through the candidates that its placement takes away, so that is left for the next step to show.
  const grid = gridAfter(step.placed && step.lines.length > 0 ? step.parent ?? start : step);
  const other = step.kind === "conclusion" && solutions.length > 1 ? gridAfter(solutions[1]) : grid;
  const symbol = (digit) => puzzle.symbols[digit - 1];
  const mark = (cell, digit, className) => shape("text", cell, puzzle.candidateAnchors[digit - 1], className, symbol(digit));
  const digits = grid.flatMap(({ digit, assumed }, cell) => {
    if (!digit || puzzle.givens[cell]) return [];
    if (other[cell].digit === digit) return shape("text", cell, puzzle.digitAnchor, assumed ? "assumed" : "", symbol(digit));
    return shape("text", cell, [puzzle.cellSize / 2, puzzle.cellSize * 0.6], "either", `${symbol(digit)}/${symbol(other[cell].digit)}`);
  });
  const layers = {
    solved: digits,
    candidates: [
      ...grid.flatMap(({ candidates }, cell) => [...candidates].map((digit) => mark(cell, digit, ""))),
      ...step.removed.map(([cell, digit]) => mark(cell, digit, "removed")),
    ],
    shading: [
      ...step.units.flatMap((unit) => puzzle.units[unit]).map((cell) => shade(cell, "unit")),
      ...step.removed.map(([cell]) => shade(cell, "losing")),
      ...step.cells.map((cell) => shade(cell, "pattern")),
      ...(step.placed ? [shade(step.placed[0], "placed")] : []),
    ],
  };
  for (const [name, elements] of Object.entries(layers)) {
    const layer = document.querySelector(`svg .${name}`);
    layer.replaceChildren();
    for (const element of elements) layer.append(element);
  }
}

// Only a few steps are listed at a time, since there may be a great many.
function listNearby() {
  const first = Math.max(1, Math.min(current - 4, lastStep - 11));
  byId("nearby").start = first;
  byId("nearby").replaceChildren(...steps.slice(first, first + 12).map((step, offset) => {
    const item = document.createElement("li");
    item.textContent = step.text;
    item.onclick = () => show(first + offset);
    if (first + offset === current) item.setAttribute("aria-current", "step");
    return item;
  }));
}

let current = 0;
function show(index) {
  current = Math.max(0, Math.min(index, lastStep));
  const step = steps[current];
  const assuming = step.depth > 0 ? `, under ${step.depth} ${step.depth === 1 ? "guess" : "guesses"}` : "";
  byId("counter").textContent = `Step ${current} of ${lastStep}${assuming}`;
  byId("text").textContent = step.text;
  byId("slider").value = current;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("forward").disabled = current === lastStep;
  drawGrid(step);
  showLines(step.lines, centre);
  listNearby();
}

const moves = [
  { button: "first", key: "Home", target: () => 0 },
  { button: "back", key: "ArrowLeft", target: () => current - 1 },
  { button: "forward", key: "ArrowRight", target: () => current + 1 },
  { button: "last", key: "End", target: () => lastStep },
];
for (const move of moves) byId(move.button).onclick = () => show(move.target());
document.addEventListener("keydown", (event) => {
  const move = moves.find(({ key }) => key === event.key);
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(move.target());
});
byId("slider").max = lastStep;
byId("slider").oninput = (event) => show(Number(event.target.value));
show(0);
