"use strict";
// The list of runs, and the outcome of the one that is open.

const MOST_HOSTS_ON_A_CARD = 6;
const TAGS = new Set(["passed", "failed", "iwarp", "ib", "roce"]);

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

/** A word that is an outcome or a transport means only that, or "ib" would find "described". */
function filterFiles() {
  const words = $("filter").value.toLowerCase().match(/\S+/g) ?? [];
  const tags = each => [verdict(each), each.variant.split(",")[0]];
  const fits = (each, word) => (TAGS.has(word)
    ? tags(each).includes(word)
    : `${each.file} ${each.name} ${each.variant} ${verdict(each)}`.toLowerCase().includes(word));
  for (const each of index.sheets) each.badge.hidden = !words.every(word => fits(each, word));
  for (const item of $("file-list").children) item.hidden = !item.querySelector("button:not([hidden])");
}

/** Opens the next or the previous of the runs that the filter lets through. */
function neighbour(by) {
  const listed = index.sheets.filter(each => each === sheet || !each.badge.hidden);
  open(listed.at((listed.indexOf(sheet) + by) % listed.length));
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
  const seen = lane.outcomes.map(text => make("span", "seen", text));
  return make("span", "host", laneName("span", lane), ...seen);
}

function laneName(tag, lane) {
  return make(tag, "", make("b", "", lane.name), make("span", "faint", " " + lane.note));
}

/** Without the id of a row, it opens on the culprit. */
async function open(next, rowId) {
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
  $("copy-replay").hidden = !replayCommand();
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
  choose(rowId === undefined ? culprit() : byId.get(rowId));
  if (rowId === undefined) frameChain();
  document.body.ariaBusy = false;
  remember();
}

function replayCommand() {
  return [...sheet.text.matchAll(/^ +replay it with: (.+)$/gm)].at(-1)?.[1];
}

/** In a run, the last trouble has the fullest chain. In a capture, later errors mostly follow from the first. */
function culprit() {
  if (index.command === "inspect") return rows.find(row => isError(row) && row.layer === "faults") ?? rows.find(isError);
  if (sheet.passed) return null;
  return rows.findLast(isError) ?? rows.findLast(row => row.tone === "warning") ?? rows.findLast(isShown);
}

function labelText() {
  const whole = $("text").classList.contains("whole");
  $("whole-text").hidden = !whole && $("text").scrollHeight <= $("text").clientHeight;
  $("whole-text").textContent = whole ? "Show less" : "Show more";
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
