"use strict";
// The address holds what the reader has chosen, so that a reload, Back and a copied link all return to it.

const addressed = () => new URLSearchParams(location.hash.slice(1));

/** Another run is a step for Back to undo. So is another row, if it was clicked. */
function remember(clicked = false) {
  if (document.body.ariaBusy === "true") return;
  const layers = [...off].sort().join(" ");
  const state = new URLSearchParams(Object.entries({
    run: index.sheets.indexOf(sheet) + 1,
    row: chosen?.id ?? "none",
    search: $("search").value,
    filter: $("filter").value,
    off: layers === OFF_AT_FIRST.toSorted().join(" ") ? "" : layers || "none",
    theme: document.documentElement.dataset.theme,
  }).filter(([, value]) => value));
  const before = addressed();
  if (String(state) === String(before)) return;
  const changed = name => before.has(name) && before.get(name) !== state.get(name);
  const isStep = !restoring && (changed("run") || (clicked && changed("row")));
  history[isStep ? "pushState" : "replaceState"](null, "", `#${state}`);
}

let restoring = false; // an address that has to be corrected must not become a step of its own

async function restore() {
  const state = addressed();
  $("search").value = state.get("search") ?? "";
  $("filter").value = state.get("filter") ?? "";
  document.documentElement.dataset.theme = state.get("theme")?.match(/^(light|dark)$/)?.[0] ?? "";
  off.clear();
  (state.get("off")?.split(" ").filter(layer => Object.hasOwn(LAYERS, layer)) ?? OFF_AT_FIRST).forEach(layer => off.add(layer));
  filterFiles();
  const named = index.sheets[state.get("run") - 1];
  restoring = true;
  await open(named ?? index.sheets[0], state.has("row") ? Number(state.get("row")) : undefined);
  restoring = false;
}
