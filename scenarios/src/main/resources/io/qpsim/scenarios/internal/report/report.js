"use strict";
// The keys and buttons, and the start.

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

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
  $("search").oninput = () => {
    search();
    drawInspector();
  };
  $("next-match").onclick = KEYS.get("n");
  $("previous-match").onclick = KEYS.get("N");
  $("copy-replay").onclick = () => copy(replayCommand(), $("copy-replay"));
  $("whole-text").onclick = switchText;
  $("theme").onclick = switchTheme;
  $("show-keys").onclick = KEYS.get("?");
  $("next-error").onclick = KEYS.get("e");
  document.onkeydown = onKey;
  if (index.sheets.length === 0) return;
  await restore();
  // Browsers ration changes of the address, so a key that is held down makes only one.
  document.onkeyup = document.onchange = () => remember();
  document.onclick = () => remember(true);
  window.onpopstate = restore;
  // Labels wrap, so rows move when the window changes or a stretch is laid out.
  new ResizeObserver(drawThread).observe($("rows"));
  new ResizeObserver(labelText).observe($("text"));
}

start();
