"use strict";
// The plots, which are SVG with users' text escaped.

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
