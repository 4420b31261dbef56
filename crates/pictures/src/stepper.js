// Steps through an explanation. The page of `explain` holds this file as it is, so it can import nothing.

/**
 * @typedef {readonly [cell: number, digit: number]} Candidate
 * @typedef {readonly [x: number, y: number]} Point
 * @typedef {{ symbols: string[], units: number[][], givens: number[], allowed: number[][],
 *   cellSize: number, digitAnchor: Point, candidateAnchors: Point[] }} Setting
 * @typedef {{ text: string, level: number, at: Candidate | null, holds: boolean | null, parents: number[] }} Line
 * @typedef {{ kind: string, text: string, technique: string | null, rating: number | null, depth: number,
 *   placed: Candidate | null, removed: Candidate[], cells: number[], units: number[], lines: Line[] }} Step
 * @typedef {Step & { parent?: Taken }} Taken A step, and the one that it builds on.
 */

const DISC_RADIUS = 6;
const NEARBY_STEPS = 10;
/** Beyond this side, a cell that can still take every digit is left empty. */
const LARGEST_FILLED = 16;

const MOVES = [
  { id: "first", key: "Home", label: "First step", by: -Infinity, icon: "M17 6l-6 6 6 6M7 6v12" },
  { id: "back", key: "ArrowLeft", label: "Back", by: -1, icon: "M15 6l-6 6 6 6" },
  { id: "forward", key: "ArrowRight", label: "Forward", by: 1, icon: "M9 6l6 6-6 6" },
  { id: "last", key: "End", label: "Last step", by: Infinity, icon: "M7 6l6 6-6 6M17 6v12" },
];

const BUTTONS = MOVES.map(({ id, key, label, icon }) => `<button id="${id}" title="${label}" aria-label="${label}"
  aria-keyshortcuts="${key}"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="${icon}"/></svg></button>`);

const PANEL = `<div class="panel">
<nav aria-label="Steps">${BUTTONS.join("")}<input id="slider" type="range" min="0" max="0" aria-label="Step"></nav>
<div class="step">
<header><p id="counter"></p><p id="technique"></p></header>
<p id="text" aria-live="polite"></p>
<ul id="lines"></ul>
</div>
<p id="chain-legend" class="legend" hidden>Solid arrows make a candidate <span class="holds">true</span>, and dashed
ones <span class="fails">false</span>. A ring marks what is supposed. Choose a line to see only what leads to it, with
its nested chain in purple.</p>
<p class="legend">A step <span class="placed">fills a cell</span> or <span class="losing">removes candidates</span>
because of other <span class="pattern">cells</span> and <span class="unit">units</span>. Italics rest on a guess.</p>
<ol id="nearby" aria-label="Nearby steps"></ol>
</div>`;

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
function svgElement(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** As `replaceChildren`, but those that stay are not touched, since a large grid has thousands of candidates.
 * @type {(parent: Element, children: Element[]) => void} */
function fill(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
function listedButton(text, onclick) {
  const button = Object.assign(document.createElement("button"), { textContent: text, onclick });
  return document.createElement("li").appendChild(button);
}

/** An arrow between two discs. It bows, so that arrows along one line stay apart and miss the digits between.
 * @type {(from: Point, to: Point, look: string) => SVGElement[]} */
function arrow(from, to, look) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  if (length === 0) return [];
  const areTouching = length < 4 * DISC_RADIUS;
  const bow = (areTouching ? 20 : Math.min(10 + length / 12, 28)) / length;
  const control = [from[0] + dx / 2 + dy * bow, from[1] + dy / 2 - dx * bow];
  /** @type {(point: Point, distance: number, turn?: number) => Point} */
  const towardsControl = ([x, y], distance, turn = 0) => {
    const angle = Math.atan2(control[1] - y, control[0] - x) + turn;
    return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
  };
  const [tail, tip] = [towardsControl(from, DISC_RADIUS), towardsControl(to, DISC_RADIUS)];
  const head = `M${towardsControl(tip, 4.5, 0.45)}L${tip} ${towardsControl(tip, 4.5, -0.45)}`;
  return [
    svgElement("path", { d: `M${tail}Q${control} ${tip}`, class: `shaft ${look}` }),
    svgElement("path", { d: head, class: `tip ${look}` }),
  ];
}

/** The chosen line, those that it follows from, and its own nested chain.
 * @type {(lines: Line[], chosen: number) => Line[]} */
function linesBehind(lines, chosen) {
  const found = new Set([chosen]);
  for (const index of found) lines[index].parents.forEach((parent) => found.add(parent));
  for (let index = chosen + 1; lines[index]?.level > lines[chosen].level; index++) {
    if (lines[index].level === lines[chosen].level + 1) found.add(index);
  }
  return [...found].map((index) => lines[index]);
}

/** @type {(puzzle: Setting, step: Taken | undefined, isAnswer: boolean) =>
 *   { digit: number, candidates: Set<number>, assumed: boolean }[]} */
function gridAfter(puzzle, step, isAnswer) {
  const grid = puzzle.allowed.map((digits) => ({ digit: 0, candidates: new Set(digits), assumed: false }));
  /** @type {(candidate: Candidate, assumed: boolean) => void} */
  const place = ([cell, digit], assumed) => {
    const peers = puzzle.units.filter((unit) => unit.includes(cell)).flat();
    for (const peer of peers) grid[peer].candidates.delete(digit);
    grid[cell] = { digit, candidates: new Set(), assumed };
  };
  puzzle.givens.forEach((digit, cell) => digit && place([cell, digit], false));
  for (let taken = step; taken; taken = taken.parent) {
    if (taken.placed) place(taken.placed, taken.depth > 0 && !isAnswer);
    for (const [cell, digit] of taken.removed) grid[cell].candidates.delete(digit);
  }
  return grid;
}

/** @type {(puzzle: Setting, cell: number, offset: Point) => { x: number, y: number }} */
function inCell({ symbols, cellSize }, cell, [x, y]) {
  return { x: (cell % symbols.length) * cellSize + x, y: Math.floor(cell / symbols.length) * cellSize + y };
}

/** What a step puts in each layer of the picture. `marks` keeps the candidates' elements from step to step.
 * @type {(puzzle: Setting, step: Taken, solutions: Taken[], marks: Record<string, SVGElement>) =>
 *   Record<string, SVGElement[]>} */
function layers(puzzle, step, solutions, marks) {
  const { cellSize, symbols } = puzzle;
  const isAnswer = step.kind === "conclusion" && solutions.length > 0;
  // A chain runs through the candidates that its placement takes away, so that is left for the next step to show.
  const grid = gridAfter(puzzle, step.placed && step.lines.length > 0 ? step.parent : step, isAnswer);
  const other = isAnswer && solutions.length > 1 ? gridAfter(puzzle, solutions[1], true) : grid;
  /** @type {(cell: number, anchor: Point, look: string, ...digits: number[]) => SVGElement} */
  const text = (cell, anchor, look, ...digits) =>
    svgElement("text", { ...inCell(puzzle, cell, anchor), class: look }, digits.map((it) => symbols[it - 1]).join("/"));
  /** @type {(cell: number, digit: number, look: string) => SVGElement} */
  const mark = (cell, digit, look) =>
    (marks[`${cell} ${digit} ${look}`] ??= text(cell, puzzle.candidateAnchors[digit - 1], look, digit));
  /** @type {(candidates: Set<number>) => number[]} */
  const shown = (candidates) => (candidates.size < symbols.length || candidates.size <= LARGEST_FILLED ? [...candidates] : []);
  /** @type {(cell: number, look: string) => SVGElement} */
  const shade = (cell, look) =>
    svgElement("rect", { ...inCell(puzzle, cell, [0, 0]), width: cellSize, height: cellSize, class: look });
  return {
    solved: grid.flatMap(({ digit, assumed }, cell) => {
      if (!digit || puzzle.givens[cell]) return [];
      if (other[cell].digit === digit) return text(cell, puzzle.digitAnchor, assumed ? "assumed" : "", digit);
      return text(cell, [cellSize / 2, cellSize * 0.6], "either", digit, other[cell].digit);
    }),
    candidates: [
      ...grid.flatMap(({ candidates }, cell) => shown(candidates).map((digit) => mark(cell, digit, ""))),
      ...step.removed.map(([cell, digit]) => mark(cell, digit, "removed")),
    ],
    shading: [
      ...step.units.flatMap((unit) => puzzle.units[unit]).map((cell) => shade(cell, "unit")),
      ...step.removed.map(([cell]) => shade(cell, "losing")),
      ...step.cells.map((cell) => shade(cell, "pattern")),
      ...(step.placed ? [shade(step.placed[0], "placed")] : []),
    ],
  };
}

/** @type {(puzzle: Setting, lines: Line[], shown: Line[]) => Record<string, SVGElement[]>} */
function chainLayers(puzzle, lines, shown) {
  /** The middle of a candidate's digit, which is above its baseline. @type {(line: Line) => Point} */
  const centre = ({ at }) => {
    const [cell, digit] = /** @type {Candidate} */ (at);
    const { x, y } = inCell(puzzle, cell, puzzle.candidateAnchors[digit - 1]);
    return [x, y - puzzle.cellSize * 0.09];
  };
  // A chain can come back to its assumption, whose ring must stay on top.
  const ringsLast = [...shown].sort((left, right) => right.parents.length - left.parents.length);
  const discs = ringsLast.map((line) => {
    const [cx, cy] = centre(line);
    const look = `${line.holds ? "holds" : "fails"} ${line.parents.length === 0 ? "supposes" : ""}`;
    return svgElement("circle", { cx, cy, r: DISC_RADIUS, class: look });
  });
  const arrows = shown.flatMap((line) => {
    const look = `${line.holds ? "" : "weak"} ${line.level > 0 ? "inner" : ""}`;
    return line.parents.flatMap((parent) => arrow(centre(lines[parent]), centre(line), look));
  });
  return { discs, arrows };
}

/** Adds the controls to an element that holds the puzzle's picture, and draws each step on that picture. */
export class Stepper {
  #root;
  #puzzle;
  #current = 0;
  /** @type {Taken[]} */
  #steps = [{
    kind: "start", text: "The puzzle, with its candidates.", technique: null, rating: null,
    depth: 0, placed: null, removed: [], cells: [], units: [], lines: [],
  }];
  /** @type {Taken[]} */
  #openGuesses = [];
  /** @type {Taken[]} */
  #solutions = [];
  /** @type {Record<string, SVGElement>} */
  #marks = {};

  /** @param {HTMLElement} root @param {Setting} puzzle @param {AbortSignal} [signal] Gives the keys back. */
  constructor(root, puzzle, signal) {
    this.#root = root;
    this.#puzzle = puzzle;
    root.insertAdjacentHTML("beforeend", PANEL);
    // Discs go under the candidates' digits, and arrows over them.
    this.#find(".candidates").before(svgElement("g", { class: "discs" }));
    this.#find(".drawing svg").append(svgElement("g", { class: "arrows" }));
    for (const { id, by } of MOVES) this.#find(`#${id}`).onclick = () => this.show(this.#current + by);
    this.#slider.oninput = () => this.show(this.#slider.valueAsNumber);
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    this.show(0);
  }

  /** Appends steps. Each builds on one earlier step, so no grid is stored, and no abandoned case is replayed.
   * @param {Taken[]} steps */
  add(steps) {
    for (const step of steps) {
      step.parent = step.kind === "backtrack" ? this.#openGuesses.pop()?.parent : this.#steps.at(-1);
      if (step.kind === "conclusion") step.parent = this.#solutions[0] ?? step.parent;
      if (step.kind === "guess") this.#openGuesses.push(step);
      if (step.kind === "solution") this.#solutions.push(step);
      this.#steps.push(step);
    }
    this.#showPlace();
  }

  /** Shows the step of this number, or the nearest that there is. 0 is the puzzle. @param {number} number */
  show(number) {
    this.#current = Math.max(0, Math.min(number, this.#steps.length - 1));
    const step = this.#steps[this.#current];
    this.#find("#text").textContent = step.text;
    this.#find("#technique").textContent = [step.technique, step.rating?.toFixed(1)].filter(Boolean).join(" · ");
    this.#draw(layers(this.#puzzle, step, this.#solutions, this.#marks));
    this.#showLines(step.lines);
    this.#showPlace();
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(selector));
  }

  get #slider() {
    return /** @type {HTMLInputElement} */ (this.#find("#slider"));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = MOVES.find(({ key }) => key === event.key);
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!move || isTaken || this.#root.offsetWidth === 0) return;
    event.preventDefault();
    this.show(this.#current + move.by);
  }

  /** @param {Record<string, SVGElement[]>} contents */
  #draw(contents) {
    for (const [name, elements] of Object.entries(contents)) fill(this.#find(`.drawing .${name}`), elements);
  }

  /** @param {Line[]} lines */
  #showLines(lines) {
    let chosen = -1;
    const choose = (/** @type {number} */ index) => {
      chosen = index;
      buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === chosen)));
      const shown = chosen < 0 ? lines.filter((line) => line.at && line.level === 0) : linesBehind(lines, chosen);
      this.#draw(chainLayers(this.#puzzle, lines, shown));
    };
    const buttons = lines.map((line, index) => {
      const button = listedButton(line.text, () => choose(index === chosen ? -1 : index));
      button.disabled = !line.at;
      button.className = line.at && line.parents.length === 0 ? "supposes" : "";
      button.style.paddingLeft = `${0.5 + 1.25 * line.level}rem`;
      return button;
    });
    this.#list("#lines", buttons).scrollTop = 0;
    this.#find("#chain-legend").hidden = !lines.some((line) => line.at);
    choose(-1);
  }

  #showPlace() {
    const [current, last] = [this.#current, this.#steps.length - 1];
    const { depth } = this.#steps[current];
    const assuming = depth > 0 ? `, under ${depth} ${depth === 1 ? "guess" : "guesses"}` : "";
    this.#find("#counter").textContent = `Step ${current} of ${last}${assuming}`;
    Object.assign(this.#slider, { max: last, value: current });
    // A button that is really disabled would drop the keyboard's focus.
    for (const { id, by } of MOVES) this.#find(`#${id}`).ariaDisabled = String(current === (by < 0 ? 0 : last));
    // Only a few steps are listed at a time, since there may be a great many.
    const first = Math.max(1, Math.min(current - 3, last - NEARBY_STEPS + 1));
    const hadFocus = this.#find("#nearby").contains(document.activeElement);
    const buttons = this.#steps.slice(first, first + NEARBY_STEPS).map((step, offset) => {
      const button = listedButton(step.text, () => this.show(first + offset));
      button.dataset.number = String(first + offset);
      if (first + offset === current) button.ariaCurrent = "step";
      return button;
    });
    this.#list("#nearby", buttons);
    if (hadFocus) buttons[Math.max(0, current - first)]?.focus();
  }

  /** @param {string} selector @param {HTMLButtonElement[]} buttons */
  #list(selector, buttons) {
    const list = this.#find(selector);
    fill(list, buttons.flatMap((button) => button.parentElement ?? []));
    return list;
  }
}
