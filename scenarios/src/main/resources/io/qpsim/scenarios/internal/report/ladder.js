"use strict";
// The ladder, its chosen row, and the causes that are lit.

const LAYERS = {
  calls: "Calls", cpl: "CPL", packets: "Packets", acks: "ACKs", drops: "Drops", states: "States",
  completions: "Completions", events: "Events", faults: "Faults", resources: "Resources",
};
const LONGEST_STORY = 24;
const MOST_CAUSES = 300;
const ROWS_IN_A_STRETCH = 100;
const SHAFT_PX = 6; // from the foot of a row

let story = []; // the causes that the side panel lists
let lit = [];
let trail = []; // the rows that the left arrow came from

function drawLayers() {
  const groups = Map.groupBy(rows, row => row.layer);
  fill($("layers"), Object.keys(LAYERS).filter(layer => groups.has(layer)).map(layer => {
    const size = make("small", "", String(groups.get(layer).length));
    const toggle = button(`layer ${layer}`, () => switchLayer(layer), LAYERS[layer], size);
    toggle.id = `layer-${layer}`;
    toggle.title = `Key ${(Object.keys(LAYERS).indexOf(layer) + 1) % 10}`;
    toggle.ariaPressed = !off.has(layer);
    return toggle;
  }));
}

function switchLayer(layer) {
  if (!off.delete(layer)) off.add(layer);
  $(`layer-${layer}`)?.setAttribute("aria-pressed", !off.has(layer));
  rows.forEach(row => (row.element.hidden = !isShown(row)));
  markTimes();
  sizeStretches();
  drawThread();
  if (chosen && isShown(chosen)) chosen.element.scrollIntoView({block: "nearest"});
}

function drawLadder() {
  const lanes = new Map(sheet.lanes.map((lane, number) => [lane.name, number]));
  $("ladder").style.setProperty("--lanes", Math.max(1, lanes.size));
  fill($("lanes"), sheet.lanes.map(lane => laneName("div", lane)));
  fill($("lifelines"), sheet.lanes.map((lane, number) => place(make("div"), number)));

  // The link's drops follow their packet at once, on its sender's lane.
  const lost = new Set(rows
    .filter(row => row.layer === "drops" && byId.get(row.cause)?.lane === row.lane)
    .map(row => row.cause));
  const elements = [];
  let previous = 0;
  for (const row of rows) {
    if (row.id > previous + 1) elements.push(make("div", "gap", `${count(row.id - previous - 1, "row")} left out`));
    previous = row.id;
    row.from = lanes.get(row.lane);
    row.end = row.to === null ? row.from : lanes.get(row.to);
    row.element = drawRow(row, lost.has(row.id));
    elements.push(row.element);
  }
  // The browser lays out only the stretches that come near the window.
  const stretches = Map.groupBy(elements, (element, i) => Math.floor(i / ROWS_IN_A_STRETCH));
  fill($("rows"), [...stretches.values()].map(stretch => make("div", "stretch", ...stretch)));
  markTimes();
  sizeStretches();
}

/** A label lies on its lane, or on the first stretch of its arrow, where it is seen however far the arrow goes. */
function drawRow(row, lost) {
  const mark = make("span", "mark", ...labelOf(row));
  const element = make("div", `row ${row.layer} ${row.tone}`, make("span", "when", row.when), mark);
  if (row.from === undefined) {
    place(mark, (sheet.lanes.length - 1) / 2).classList.add("pill", "wide");
  } else if (row.from === row.end) {
    place(mark, row.from).classList.add("pill");
  } else {
    place(mark, row.from + Math.sign(row.end - row.from) / 2).classList.add("caption");
    const arrow = place(make("span", "arrow"), Math.min(row.from, row.end), Math.abs(row.from - row.end));
    arrow.classList.toggle("leftward", row.end < row.from);
    arrow.classList.toggle("lost", lost);
    element.append(arrow);
  }
  row.mark = mark;
  return Object.assign(element, {id: `row-${row.id}`, role: "option", hidden: !isShown(row), onclick: () => choose(row)});
}

function labelOf(row, write = text => [text]) {
  return [make("b", "", ...write(row.title)), make("span", "faint", ...write(row.detail && " " + row.detail))];
}

/** A time is written only where it changes. */
function markTimes() {
  let previous;
  for (const row of rows.filter(isShown)) {
    row.element.firstChild.classList.toggle("same", row.when === previous);
    previous = row.when;
  }
}

/** A stretch that is not laid out takes the room of as many plain rows. */
function sizeStretches() {
  for (const stretch of $("rows").children) {
    stretch.style.setProperty("--rows", stretch.querySelectorAll(":scope > :not([hidden])").length);
  }
}

/** So that the row and its neighbours do not move once they have been scrolled to. */
function layOutAround(row) {
  const stretch = row.element.parentElement;
  [stretch.previousSibling, stretch, stretch.nextSibling].forEach(each => each?.classList.add("laid-out"));
}

const topOf = row => row.element.getBoundingClientRect().top - $("canvas").getBoundingClientRect().top;

/** The row and those of its causes that the page has, oldest first. */
function chainOf(row) {
  const chain = [];
  for (let link = row; link && chain.length < MOST_CAUSES; link = byId.get(link.cause)) chain.push(link);
  return chain.reverse();
}

/** Every chain goes back to the run's first call. What matters starts at the call before the first trouble. */
function storyOf(chain) {
  const recent = chain.slice(-LONGEST_STORY);
  const trouble = recent.findIndex(row => row.tone !== "plain");
  const call = recent.slice(0, trouble < 0 ? -1 : trouble).findLastIndex(row => row.layer === "calls");
  return recent.slice(Math.max(0, call));
}

function choose(row, whole = false) {
  chosen?.element.removeAttribute("aria-selected");
  lit.forEach(link => link.element.classList.remove("lit"));
  chosen = row ?? null;
  trail = [];
  const chain = chainOf(chosen);
  story = whole ? chain : storyOf(chain);
  lit = whole || chosen?.tone !== "plain" ? story : [];
  lit.forEach(link => link.element.classList.add("lit"));
  $("rows").classList.toggle("tracing", lit.length > 1);
  (chosen ? [...lit, chosen] : []).forEach(layOutAround);
  drawInspector();
  if (chosen) {
    if (!isShown(chosen)) switchLayer(chosen.layer);
    chosen.element.ariaSelected = true;
    $("ladder").setAttribute("aria-activedescendant", chosen.element.id);
    reveal(chosen);
  } else {
    $("ladder").removeAttribute("aria-activedescendant");
  }
  drawThread();
  markTimeOnPlots();
  countMatches();
}

/** Scrolls the ladder alone, so that a narrow page stays where it is. */
function reveal(row) {
  const ladder = $("ladder");
  const top = topOf(row);
  const room = ladder.clientHeight - $("lanes").offsetHeight;
  if (top < ladder.scrollTop || top + row.element.offsetHeight > ladder.scrollTop + room) {
    ladder.scrollTop = top - room / 2;
  }
  const mark = row.mark.getBoundingClientRect();
  const left = row.element.firstChild.getBoundingClientRect().right;
  const right = ladder.getBoundingClientRect().left + ladder.clientWidth;
  if (mark.left < left || mark.right > right) ladder.scrollLeft += (mark.left + mark.right - left - right) / 2;
}

/** Shows the lit chain from its first trouble on, and as much before that as fits. */
function frameChain() {
  const first = lit.find(isShown);
  if (!first) return;
  const margin = chosen.element.firstChild.offsetHeight;
  const room = $("ladder").clientHeight - $("lanes").offsetHeight;
  const trouble = lit.find(row => isShown(row) && row.tone !== "plain");
  const toSeeTheEnd = topOf(chosen) + chosen.element.offsetHeight + margin - room;
  const toSeeTheTrouble = topOf(trouble) - 4 * margin;
  $("ladder").scrollTop = Math.max(topOf(first) - margin, Math.min(toSeeTheEnd, toSeeTheTrouble));
}

/** Lights the lifelines between each cause and its effect. */
function drawThread() {
  const shown = lit.filter(row => isShown(row) && row.from !== undefined);
  const middle = row => topOf(row) + (row.from === row.end ? row.element.offsetHeight / 2 : row.element.offsetHeight - SHAFT_PX);
  fill($("thread"), shown.slice(1).map((effect, i) => {
    const piece = place(make("div"), effect.from);
    piece.style.top = `${middle(shown[i])}px`;
    piece.style.height = `${middle(effect) - middle(shown[i])}px`;
    return piece;
  }));
}

/** Chooses the nearest of some rows after the chosen one, or before it. */
function step(among, forward, wrap) {
  const next = forward
    ? among.find(row => !chosen || row.id > chosen.id) ?? (wrap && among[0])
    : among.findLast(row => !chosen || row.id < chosen.id) ?? (wrap && among.at(-1));
  if (next) choose(next);
}

function toCause() {
  const cause = byId.get(chosen?.cause);
  if (!cause) return;
  const back = [...trail, chosen];
  choose(cause);
  trail = back;
}

function toEffect() {
  const effect = trail.at(-1) ?? rows.find(row => row.cause === chosen?.id);
  if (!effect) return;
  const back = trail.slice(0, -1);
  choose(effect);
  trail = back;
}
