"use strict";
// A packet's fields beside its bytes.

const BYTES_PER_LINE = 8;
const HUES = 5;
const FOLDED = new Set(["Ethernet", "IP", "TCP", "UDP", "LRH", "GRH"]);

let pinned = null; // a field by name, so that it stays lit from one packet to the next

function drawPacket(row) {
  const tail = bytesOf(row.tail);
  const head = bytesOf(row.head);
  const missing = row.length - head.length - tail.length;
  const fields = make("div", "", ...row.sections.map((section, number) => drawSection(row, section, number)));
  const bytes = make("div", "", ...drawBytes(row, head, 0),
    make("div", "faint", missing ? `${count(missing, "byte")} left out` : ""), ...drawBytes(row, tail, row.length - tail.length));
  const packet = make("div", "", Object.assign(fields, {id: "fields"}), Object.assign(bytes, {id: "bytes"}));
  packet.id = "packet";
  fields.onpointerover = event => light("pointed", event.target.closest(".field, .section"));
  fields.onpointerleave = () => light("pointed", null);

  const hex = (missing ? row.head : row.head + row.tail).replace(/..(?!$)/g, "$& ");
  const copier = button("small", () => copy(hex, copier), missing ? `Copy the first ${head.length} bytes` : "Copy the bytes");
  copier.id = "copy-bytes";
  const heading = row === chosen ? "Fields and bytes" : `${isAnswer(row) ? "Its packet" : "The packet behind it"}: ${row.title}`;
  return [make("div", "heading", make("h3", "", `${heading} (${count(row.length, "byte")})`), copier), packet];
}

function drawSection(row, section, number) {
  const fields = section.fields.map(field => drawField(section, field));
  const part = make("details", "section", make("summary", "", make("b", "", section.name)), ...fields);
  // What only carries the packet starts folded, unless it is all there is.
  part.open = !FOLDED.has(section.name) || number === row.sections.length - 1 || part.querySelector(".found") !== null
    || fields.some(field => field.key === pinned);
  part.covers = section;
  return asPart(part, number);
}

function drawField(section, field) {
  const key = `${section.name} ${field.name}`;
  const pin = () => {
    pinned = pinned === key ? null : key;
    lightPinned();
  };
  const element = button("field", pin, make("span", "faint", field.name), make("span", "", field.value));
  element.classList.toggle("found", isFound(`${field.name}=${field.value}`));
  return Object.assign(element, {key, covers: field});
}

function lightPinned() {
  const fields = [...document.querySelectorAll(".field")];
  fields.forEach(field => (field.ariaPressed = field.key === pinned));
  light("pinned", fields.find(field => field.key === pinned));
}

/** Gives a class to the bytes of a field or a section, and takes it from all others. */
function light(name, element) {
  for (const cell of document.querySelectorAll(".byte")) {
    cell.classList.toggle(name, Boolean(element) && holds(element.covers, cell.offset));
  }
}

const holds = (range, offset) => offset >= range.offset && offset < range.offset + range.length;

function drawBytes(row, bytes, start) {
  const found = foundIn(bytes);
  const lines = [];
  for (let at = 0; at < bytes.length; at += BYTES_PER_LINE) {
    const line = bytes.slice(at, at + BYTES_PER_LINE);
    const cells = line.map((byte, i) => {
      const offset = start + at + i;
      const section = row.sections.findIndex(each => holds(each, offset));
      const cell = Object.assign(make("span", "byte", byte.toString(16).padStart(2, "0") + " "), {offset});
      cell.classList.toggle("found", found.some(range => holds(range, at + i)));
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
