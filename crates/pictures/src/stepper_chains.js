function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const DISC_RADIUS = 6;

// An arrow between two discs. It bows, so that arrows along one row or column stay apart and miss the digits between.
function arrow(from, to, className) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const areTouching = length < 4 * DISC_RADIUS;
  const bow = (areTouching ? 20 : Math.min(10 + length / 12, 28)) / length;
  const control = [from[0] + dx / 2 + dy * bow, from[1] + dy / 2 - dx * bow];
  const towardsControl = ([x, y], distance, turn = 0) => {
    const angle = Math.atan2(control[1] - y, control[0] - x) + turn;
    return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
  };
  const [tail, tip] = [towardsControl(from, DISC_RADIUS), towardsControl(to, DISC_RADIUS)];
  return [
    svgElement("path", { d: `M${tail}Q${control} ${tip}`, class: `shaft ${className}` }),
    svgElement("path", { d: `M${towardsControl(tip, 4.5, 0.45)}L${tip} ${towardsControl(tip, 4.5, -0.45)}`, class: `tip ${className}` }),
  ];
}

// The chosen line, those that it follows from, and its own nested chain.
function linesBehind(lines, chosen) {
  const found = new Set([chosen]);
  for (const index of found) lines[index].parents.forEach((parent) => found.add(parent));
  for (let index = chosen + 1; lines[index]?.level > lines[chosen].level; index++) {
    if (lines[index].level === lines[chosen].level + 1) found.add(index);
  }
  return [...found].map((index) => lines[index]);
}

// Discs go under the candidates' digits, and arrows over them.
function drawLinks(lines, shown, centre) {
  document.querySelectorAll("svg .discs, svg .arrows").forEach((layer) => layer.remove());
  const [discs, arrows] = ["discs", "arrows"].map((name) => svgElement("g", { class: name }));
  for (const line of shown) {
    const [cx, cy] = centre(line.at);
    const look = `${line.holds ? "holds" : "fails"} ${line.parents.length === 0 ? "supposes" : ""}`;
    discs.append(svgElement("circle", { cx, cy, r: DISC_RADIUS, class: look }));
    for (const parent of line.parents) {
      arrows.append(...arrow(centre(lines[parent].at), [cx, cy], `${line.holds ? "" : "weak"} ${line.level > 0 ? "inner" : ""}`));
    }
  }
  // A chain can come back to its assumption, whose ring must stay on top.
  discs.append(...discs.querySelectorAll(".supposes"));
  document.querySelector("svg .candidates").before(discs);
  document.querySelector("svg").append(arrows);
}

function showLines(lines, centre) {
  let chosen = null;
  const choose = (index) => {
    chosen = index;
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === chosen));
    drawLinks(lines, chosen === null ? lines.filter((line) => line.at && line.level === 0) : linesBehind(lines, chosen), centre);
  };
  const buttons = lines.map((line, index) => {
    const button = document.createElement("button");
    button.textContent = line.text;
    button.disabled = !line.at;
    button.className = line.at && line.parents.length === 0 ? "supposes" : "";
    button.style.paddingLeft = `${0.3 + 1.5 * line.level}rem`;
    button.onclick = () => choose(index === chosen ? null : index);
    return button;
  });
  const list = document.getElementById("lines");
  list.replaceChildren();
  for (const button of buttons) list.appendChild(document.createElement("li")).append(button);
  list.scrollTop = 0;
  document.getElementById("chain-legend").hidden = !lines.some((line) => line.at);
  choose(null);
}

