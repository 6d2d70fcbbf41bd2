"use strict";
// What the page shows at present, and what all its parts use.
// The data is in blocks of gzipped JSON: first the index of sheets, then the rows of each sheet.
// Users' text enters the page only through make() and visible(), as text nodes.

const NANOS = {ns: 1, us: 1e3, ms: 1e6, s: 1e9};
const OFF_AT_FIRST = ["cpl", "acks", "resources"];

const $ = id => document.getElementById(id);
const blocks = document.querySelectorAll('script[type="application/gzip"]');
const off = new Set(OFF_AT_FIRST);
let index;
let sheet;
let rows = [];
let byId = new Map();
let chosen = null;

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

/** navigator.clipboard is missing where a CI server shows the page over plain HTTP. */
function copy(text, pressed) {
  document.oncopy = event => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  pressed.classList.toggle("copied", document.execCommand("copy"));
  pressed.onblur = () => pressed.classList.remove("copied");
  document.oncopy = null;
}

function read(block) {
  const text = atob(blocks[block].textContent);
  const bytes = new Uint8Array(text.length).map((zero, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const verdict = each => (each.passed ? "passed" : "failed");
const bytesOf = hex => (hex.match(/../g) ?? []).map(pair => parseInt(pair, 16));
const letterOf = byte => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : ".");
const isShown = row => !off.has(row.layer);
const isError = row => row.tone === "error";

/** NaN for a row whose place is no time. */
function nanosOf(row) {
  const [, amount, unit] = row.when.match(/^(-?[\d.]+)(\w+)$/) ?? [];
  return Math.round(amount * NANOS[unit]);
}
