"use strict";
// The data is in blocks of gzipped JSON: first the index of sheets, then the rows of each sheet.
// Users' text enters the page only through make() and visible(), as text nodes.

const LAYERS = {
  calls: "Calls", cpl: "CPL", packets: "Packets", acks: "ACKs", drops: "Drops", states: "States",
  completions: "Completions", events: "Events", faults: "Faults", resources: "Resources",
};
const BYTES_PER_LINE = 8;
const HUES = 5;
const FOLDED = new Set(["Ethernet", "IP", "TCP", "UDP", "LRH", "GRH"]);
const TEXT_LINES = 7;
const LONGEST_STORY = 24;
const MOST_CAUSES = 300;
const MOST_EFFECTS = 12;
const MOST_HOSTS_ON_A_CARD = 6;

const $ = id => document.getElementById(id);
const blocks = document.querySelectorAll('script[type="application/gzip"]');
const off = new Set(["cpl", "acks", "resources"]);
let index;
let sheet;
let rows = [];
let byId = new Map();
let chosen = null;
let lit = [];
let matches = [];
let trail = []; // the rows that the left arrow came from

// Helpers

/** Control characters become their pictures, and nothing may turn the text round. */
function visible(text) {
  return text
    .replace(/[\0-\x1f]/g, c => String.fromCharCode(0x2400 + c.charCodeAt(0)))
    .replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "\ufffd");
}

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children.map(child => (typeof child === "string" ? visible(child) : child)));
  return element;
}

function button(classes, onclick, ...children) {
  return Object.assign(make("button", classes, ...children), {onclick});
}

function fill(element, children) {
  const fragment = document.createDocumentFragment();
  children.forEach(child => fragment.append(child));
  element.replaceChildren(fragment);
}

function place(element, at, span = 0) {
  element.style.setProperty("--at", at);
  element.style.setProperty("--span", span);
  return element;
}

function read(block) {
  const bytes = Uint8Array.from(atob(blocks[block].textContent), c => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const verdict = each => (each.passed ? "passed" : "failed");
const bytesOf = hex => (hex.match(/../g) ?? []).map(pair => parseInt(pair, 16));
const letterOf = byte => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : ".");
const isShown = row => !off.has(row.layer);
const isError = row => row.tone === "error";

// Scenarios and their outcomes

function drawIndex() {
  const failed = index.sheets.filter(each => !each.passed).length;
  const passed = index.sheets.length - failed;
  $("command").textContent = index.command;
  if (index.command === "inspect") {
    LAYERS.faults = "Findings";
    $("tally").append(make("span", `badge ${verdict(index.sheets[0])}`, index.sheets[0].facts));
  } else {
    if (failed) $("tally").append(make("span", "badge failed", `${failed} failed`));
    if (passed) $("tally").append(make("span", "badge passed", `${passed} passed`));
  }

  const files = [...Map.groupBy(index.sheets, each => each.file).values()];
  files.sort((a, b) => a.every(each => each.passed) - b.every(each => each.passed));
  index.sheets = files.flat();
  $("files").hidden = files.length < 2;
  fill($("file-list"), files.map(drawFile));
}

function drawFile(siblings) {
  const {file, name} = siblings[0];
  for (const each of siblings) {
    each.siblings = siblings;
    each.badge = button(`badge ${verdict(each)}`, () => open(each), `${each.passed ? "✓" : "✗"} ${each.variant}`);
  }
  const item = make("li", "", make("span", "", file.split(/[\\/]/).pop()), ...siblings.map(each => each.badge));
  item.title = visible(`${file}: ${name}`);
  item.onclick = event => event.target.closest("button") || open(siblings.find(each => !each.passed) ?? siblings[0]);
  return item;
}

function filterFiles() {
  const wanted = $("filter").value.toLowerCase();
  for (const item of $("file-list").children) item.hidden = !item.title.toLowerCase().includes(wanted);
}

function isCompared(each) {
  return each.siblings.length > 1 || new Set(each.lanes.map(lane => lane.note)).size > 1;
}

function drawCard(each) {
  const top = make("span", "top", make("b", "", each.variant),
    make("span", `badge ${verdict(each)}`, verdict(each)), make("span", "faint", each.facts));
  const card = button(`card ${verdict(each)}`, () => open(each), top);
  card.ariaCurrent = each === sheet;
  const troubled = each.lanes.filter(lane => lane.outcomes.length);
  if (troubled.length) {
    const hosts = make("span", "hosts", ...troubled.slice(0, MOST_HOSTS_ON_A_CARD).map(drawHost));
    if (troubled.length > MOST_HOSTS_ON_A_CARD) hosts.append(`and ${troubled.length - MOST_HOSTS_ON_A_CARD} more`);
    card.append(hosts);
  }
  return card;
}

function drawHost(lane) {
  const seen = lane.outcomes.map(text => Object.assign(make("span", "seen", text), {title: visible(text)}));
  return make("span", "host", laneName("span", lane), ...seen);
}

function laneName(tag, lane) {
  return make(tag, "", make("b", "", lane.name), make("span", "faint", " " + lane.note));
}

async function open(next) {
  document.body.ariaBusy = true;
  sheet = next;
  const loaded = next.block ? (await read(next.block)).rows : [];
  if (sheet !== next) return;
  rows = loaded;
  byId = new Map(rows.map(row => [row.id, row]));
  chosen = null;
  lit = [];

  document.title = visible(`${sheet.name} – qpsim`);
  $("name").textContent = visible(sheet.name);
  $("text").textContent = sheet.text.split("\n").map(visible).join("\n");
  labelText();
  const cardHadFocus = $("cards").contains(document.activeElement);
  fill($("cards"), sheet.siblings.map(drawCard));
  $("cards").hidden = !isCompared(sheet);
  if (cardHadFocus) $("cards").querySelector('[aria-current="true"]').focus();
  index.sheets.forEach(each => (each.badge.ariaCurrent = each === sheet));
  sheet.badge.scrollIntoView({block: "nearest"});
  $("next-error").disabled = !rows.some(isError);
  drawPlots();
  drawLeftOut();
  drawLayers();
  drawLadder();
  search();
  $("ladder").scrollTo(0, 0);
  choose(culprit());
  frameChain();
  document.body.ariaBusy = false;
}

/** In a run, the last trouble has the fullest chain. In a capture, later errors mostly follow from the first. */
function culprit() {
  if (index.command === "inspect") return rows.find(row => isError(row) && row.layer === "faults") ?? rows.find(isError);
  if (sheet.passed) return null;
  return rows.findLast(isError) ?? rows.findLast(row => row.tone === "warning") ?? rows.findLast(isShown);
}

function labelText() {
  const lines = sheet.text.trimEnd().split("\n").length;
  $("whole-text").hidden = lines <= TEXT_LINES;
  $("whole-text").textContent = $("text").classList.contains("whole") ? "Show less" : `Show all ${count(lines, "line")}`;
}

function switchText() {
  $("text").classList.toggle("whole");
  labelText();
}

function drawLeftOut() {
  const missing = sheet.total - rows.length;
  $("left-out").hidden = missing === 0;
  $("left-out").textContent = rows.length
    ? `Left out: ${missing.toLocaleString("en")} of ${count(sheet.total, "row")}. Kept: the start, the end, ` +
      "what lies round the first warning and the first errors, and their causes."
    : `The page had no room for the ${count(sheet.total, "row")} of this run. Run its file alone to see them.`;
}

// The plots, which are SVG with users' text escaped

function nanosOf(row) {
  const [, amount, unit] = row.when.match(/([\d.]+)(\w+)/);
  return amount * {ns: 1, us: 1e3, ms: 1e6, s: 1e9}[unit];
}

function drawPlots() {
  const plots = [...index.sweep, ...sheet.plots];
  $("measured").hidden = plots.length === 0;
  fill($("plots"), plots.map(svg => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement));
  for (const area of $("plots").querySelectorAll(".time")) {
    area.onclick = event => {
      const {left, width} = area.getBoundingClientRect();
      const time = +area.dataset.from + ((event.clientX - left) / width) * (area.dataset.to - area.dataset.from);
      choose(rows.find(row => isShown(row) && nanosOf(row) >= time) ?? rows.findLast(isShown));
    };
  }
}

function markTimeOnPlots() {
  $("plots").querySelectorAll(".now").forEach(line => line.remove());
  for (const area of chosen ? $("plots").querySelectorAll(".time") : []) {
    const share = (nanosOf(chosen) - area.dataset.from) / (area.dataset.to - area.dataset.from);
    const x = area.x.baseVal.value + Math.min(1, Math.max(0, share)) * area.width.baseVal.value;
    const line = document.createElementNS(area.namespaceURI, "path");
    line.setAttribute("class", "now");
    line.setAttribute("d", `M${x} ${area.y.baseVal.value}v${area.height.baseVal.value}`);
    area.after(line);
  }
}

// The ladder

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
  fill($("rows"), elements);
  markTimes();
}

function drawRow(row, lost) {
  const mark = make("span", "mark", make("b", "", row.title), make("span", "faint", row.detail && " " + row.detail));
  if (row.from === undefined) {
    place(mark, (sheet.lanes.length - 1) / 2).classList.add("pill", "wide");
  } else if (row.from === row.end) {
    place(mark, row.from).classList.add("pill");
  } else {
    place(mark, Math.min(row.from, row.end), Math.abs(row.from - row.end)).classList.add("arrow");
    mark.classList.toggle("leftward", row.end < row.from);
    mark.classList.toggle("lost", lost);
  }
  const element = make("div", `row ${row.layer} ${row.tone}`, make("span", "when", row.when), mark);
  return Object.assign(element, {
    id: `row-${row.id}`, role: "option", hidden: !isShown(row), title: visible(`${row.title} ${row.detail}`),
    onclick: () => choose(row),
  });
}

/** A time is written only where it changes. */
function markTimes() {
  let previous;
  for (const row of rows.filter(isShown)) {
    row.element.firstChild.classList.toggle("same", row.when === previous);
    previous = row.when;
  }
}

// Causes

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
  const story = whole ? chain : storyOf(chain);
  lit = whole || chosen?.tone !== "plain" ? story : [];
  lit.forEach(link => link.element.classList.add("lit"));
  $("rows").classList.toggle("tracing", lit.length > 1);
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
  drawInspector(chain, story);
}

/** Scrolls the ladder alone, so that a narrow page stays where it is. */
function reveal(row) {
  const ladder = $("ladder");
  const {offsetTop, offsetHeight} = row.element;
  const room = ladder.clientHeight - $("lanes").offsetHeight;
  if (offsetTop < ladder.scrollTop || offsetTop + offsetHeight > ladder.scrollTop + room) {
    ladder.scrollTop = offsetTop - room / 2;
  }
  const mark = row.element.lastChild.getBoundingClientRect();
  const view = ladder.getBoundingClientRect();
  if (mark.right < view.left || mark.left > view.right) ladder.scrollLeft += mark.left - view.left - view.width / 4;
}

/** Shows the lit chain from its first trouble on, and as much before that as fits. */
function frameChain() {
  const first = lit.find(isShown);
  if (!first) return;
  const margin = chosen.element.offsetHeight;
  const room = $("ladder").clientHeight - $("lanes").offsetHeight;
  const trouble = lit.find(row => isShown(row) && row.tone !== "plain");
  const toSeeTheEnd = chosen.element.offsetTop + 2 * margin - room;
  const toSeeTheTrouble = trouble.element.offsetTop - 4 * margin;
  $("ladder").scrollTop = Math.max(first.element.offsetTop - margin, Math.min(toSeeTheEnd, toSeeTheTrouble));
}

/** Lights the lifelines between each cause and its effect. */
function drawThread() {
  const shown = lit.filter(row => isShown(row) && row.from !== undefined);
  const middle = row => row.element.offsetTop + row.element.offsetHeight * (row.from === row.end ? 0.5 : 0.77);
  fill($("thread"), shown.slice(1).map((effect, i) => {
    const piece = place(make("div"), effect.from);
    piece.style.top = `${middle(shown[i])}px`;
    piece.style.height = `${middle(effect) - middle(shown[i])}px`;
    return piece;
  }));
}

// The inspector

function drawInspector(chain, story) {
  if (!chosen) {
    const hint = "Click a packet for its fields and bytes, or an error for its chain of causes. Press ? for the keys.";
    fill($("inspector"), rows.length ? [make("p", "faint", hint)] : []);
    return;
  }
  const route = chosen.to === null ? chosen.lane : `${chosen.lane} → ${chosen.to}`;
  const causes = drawCauses(chain, story);
  const suspect = chosen.sections ? chosen : suspectIn(story);
  const packet = suspect ? drawPacket(suspect) : [];
  fill($("inspector"), [
    make("h2", `${chosen.layer} ${chosen.tone}`, chosen.title),
    make("p", "", chosen.detail),
    make("p", "faint", [`#${chosen.id}`, chosen.when, route, chosen.about].filter(Boolean).join(" · ")),
    ...(chosen.tone === "plain" ? [...packet, ...causes] : [...causes, ...packet]),
    ...drawEffects(),
  ]);
  $("inspector").scrollTop = 0;
}

/** The last packet up to the first trouble of a chain. */
function suspectIn(story) {
  return story.slice(0, story.findIndex(row => row.tone !== "plain") + 1).findLast(row => row.to !== null);
}

function drawLink(row) {
  const go = () => {
    choose(row);
    $("ladder").focus({preventScroll: true});
  };
  const what = make("span", "what", row.title, make("span", "faint", row.to === null ? "" : ` to ${row.to} ${row.detail}`));
  return make("li", "", button(`link ${row.layer} ${row.tone}`, go, make("span", "where", row.lane), what));
}

function drawCauses(chain, story) {
  if (!chosen.cause) return [];
  const parts = [make("h3", "", "Chain of causes")];
  if (story.length < chain.length) {
    const label = `Show ${count(chain.length - story.length, "earlier cause")}`;
    parts.push(Object.assign(button("", () => choose(chosen, true), label), {id: "earlier"}));
  } else if (chain[0].cause) {
    parts.push(make("p", "faint", `The causes from #${chain[0].cause} back are left out.`));
  }
  return [...parts, Object.assign(make("ol", "", ...story.map(drawLink)), {id: "chain"})];
}

function drawEffects() {
  const effects = rows.filter(row => row.cause === chosen.id);
  const list = make("ul", "", ...effects.slice(0, MOST_EFFECTS).map(drawLink));
  if (effects.length > MOST_EFFECTS) list.append(make("li", "faint", `and ${effects.length - MOST_EFFECTS} more`));
  return effects.length ? [make("h3", "", "Led to"), list] : [];
}

function drawPacket(row) {
  const fields = make("div", "", ...row.sections.map((section, number) => {
    const pairs = Object.entries(section.fields).flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]);
    const part = make("details", "section", make("summary", "", make("b", "", section.name)), make("dl", "", ...pairs));
    // What only carries the packet starts folded, unless it is all there is.
    part.open = !FOLDED.has(section.name) || number === row.sections.length - 1;
    return asPart(part, number);
  }));
  const tail = bytesOf(row.tail);
  const head = bytesOf(row.head);
  const missing = row.length - head.length - tail.length;
  const bytes = make("div", "", ...drawBytes(row, head, 0),
    make("div", "faint", missing ? `${count(missing, "byte")} left out` : ""), ...drawBytes(row, tail, row.length - tail.length));
  const packet = make("div", "", Object.assign(fields, {id: "fields"}), Object.assign(bytes, {id: "bytes"}));
  packet.id = "packet";
  packet.onpointerover = event => {
    const pointed = event.target.closest(".part")?.dataset.part;
    packet.querySelectorAll(".part").forEach(part => part.classList.toggle("pointed", part.dataset.part === pointed));
  };
  const heading = row === chosen ? "Fields and bytes" : `The packet behind it: ${row.title}`;
  return [make("h3", "", `${heading} (${count(row.length, "byte")})`), packet];
}

function drawBytes(row, bytes, start) {
  const lines = [];
  for (let at = 0; at < bytes.length; at += BYTES_PER_LINE) {
    const line = bytes.slice(at, at + BYTES_PER_LINE);
    const cells = line.map((byte, i) => {
      const offset = start + at + i;
      const section = row.sections.findIndex(each => offset >= each.offset && offset < each.offset + each.length);
      const cell = make("span", "byte", byte.toString(16).padStart(2, "0") + " ");
      return section < 0 ? cell : asPart(cell, section);
    });
    const offset = make("span", "faint", (start + at).toString(16).padStart(4, "0") + " ");
    const letters = make("span", "faint letters", "   ".repeat(BYTES_PER_LINE - line.length) + line.map(letterOf).join(""));
    lines.push(make("div", "", offset, ...cells, letters));
  }
  return lines;
}

function asPart(element, section) {
  element.classList.add("part", `hue${section % HUES}`);
  element.dataset.part = section;
  return element;
}

// Search and keys

function wordsOf(row) {
  const fields = (row.sections ?? []).flatMap(section => Object.entries(section.fields).map(pair => pair.join("=")));
  const bytes = [row.head ?? "", row.tail ?? ""].flatMap(hex => [hex, bytesOf(hex).map(letterOf).join("")]);
  return [`#${row.id} `, row.lane, row.about, `${row.title} ${row.detail}`, ...fields, ...bytes].join("\n").toLowerCase();
}

function search() {
  const wanted = $("search").value.toLowerCase();
  matches.forEach(row => row.element.classList.remove("match"));
  matches = wanted ? rows.filter(row => (row.words ??= wordsOf(row)).includes(wanted)) : [];
  matches.forEach(row => row.element.classList.add("match"));
  $("hits").textContent = wanted ? `${matches.length} found` : "";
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

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

const neighbour = by => open(index.sheets.at((index.sheets.indexOf(sheet) + by) % index.sheets.length));

const KEYS = new Map(Object.entries({
  ArrowDown: () => step(rows.filter(isShown), true),
  ArrowUp: () => step(rows.filter(isShown), false),
  j: () => step(rows.filter(isShown), true),
  k: () => step(rows.filter(isShown), false),
  Home: () => choose(rows.find(isShown)),
  End: () => choose(rows.findLast(isShown)),
  ArrowLeft: toCause,
  ArrowRight: toEffect,
  e: () => step(rows.filter(isError), true, true),
  E: () => step(rows.filter(isError), false, true),
  n: () => step(matches, true, true),
  N: () => step(matches, false, true),
  "/": () => $("search").select(),
  "]": () => neighbour(1),
  "[": () => neighbour(-1),
  o: () => ($("summary").open = !$("summary").open),
  m: switchText,
  t: switchTheme,
  "?": () => $("keys").showModal(),
  Escape: () => choose(null),
}));
Object.keys(LAYERS).forEach((layer, i) => KEYS.set(String((i + 1) % 10), () => switchLayer(layer)));

function onKey(event) {
  const typesBracket = event.altKey && "[]".includes(event.key); // as with AltGr or Option on many keyboards
  if (((event.ctrlKey || event.metaKey || event.altKey) && !typesBracket) || $("keys").open) return;
  if (event.target.matches("input")) {
    if (event.key === "Enter" && event.target === $("search")) step(matches, !event.shiftKey, true);
    if (event.key === "Escape") {
      event.preventDefault();
      $("ladder").focus();
    }
  } else if (KEYS.has(event.key) && !(event.target === $("text") && event.key.startsWith("Arrow"))) {
    event.preventDefault();
    KEYS.get(event.key)();
  }
}

async function start() {
  index = await read(0);
  drawIndex();
  $("filter").oninput = filterFiles;
  $("search").oninput = search;
  $("whole-text").onclick = switchText;
  $("theme").onclick = switchTheme;
  $("show-keys").onclick = KEYS.get("?");
  $("next-error").onclick = KEYS.get("e");
  document.onkeydown = onKey;
  if (index.sheets.length) await open(index.sheets.find(each => !each.passed) ?? index.sheets[0]);
}

start();
