"use strict";
// Search. A row matches if it has every term.

const TIME = /(\d+(?:\.(\d+))?) ?([nuµm]?s)/;
const SPACED_HEX = /[\da-f]{2}(?:[ :][\da-f]{2})+/;
const TERM = new RegExp(`"[^"]+"|(?:${TIME.source}|${SPACED_HEX.source})(?!\\S)|\\S+`, "g");

let terms = [];
let matches = [];

const literal = text => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A term is sought in a row's words. It may also stand for some bytes, or for a stretch of time. */
function termOf(typed) {
  const text = typed.replace(/^"(.+)"$/, "$1");
  const term = {words: new RegExp(patternOf(text), "gi"), letters: text};
  const hex = text.replace(/^0x|[ :]/g, "");
  if (/^([\da-f]{2}){2,}$/.test(hex)) term.raw = String.fromCharCode(...bytesOf(hex));
  const [whole, amount, decimals = "", unit] = text.match(TIME) ?? [];
  if (whole === text) {
    const nanos = NANOS[unit.replace("µ", "u")];
    term.from = Math.round(amount * nanos);
    term.until = term.from + nanos / 10 ** decimals.length;
  }
  return term;
}

/** A field's value, a row's number and a time must match whole. A value may be in either base. */
function patternOf(text) {
  const [, name, value] = text.match(/^(\w+)=(.+)$/) ?? [];
  if (!name) return /^(#\d+|[\d.]+[num]?s)$/.test(text) ? `(?<![\\w.])${literal(text)}\\b` : literal(text);
  const number = /^(\d+|0x[\da-f]+)$/.test(value) ? BigInt(value) : null;
  return `\\b${name}=${number === null ? literal(value) : `(?:${number}|0x0*${number.toString(16)})`}(?!\\w)`;
}

function haystackOf(row) {
  const fields = (row.sections ?? []).flatMap(section => section.fields.map(field => `${field.name}=${field.value}`));
  const bytes = [row.head ?? "", row.tail ?? ""].map(hex => String.fromCharCode(...bytesOf(hex))).join("\u0100");
  const words = [`#${row.id}`, row.when, row.lane, row.to, row.about, `${row.title} ${row.detail}`, ...fields].join("\n");
  return {words, bytes, letters: lowered(bytes), nanos: nanosOf(row)};
}

const lowered = bytes => bytes.replace(/[A-Z]+/g, letters => letters.toLowerCase());

function has(row, term) {
  const {words, bytes, letters, nanos} = (row.haystack ??= haystackOf(row));
  return words.search(term.words) >= 0 || letters.includes(term.letters) || (term.raw && bytes.includes(term.raw))
    || (nanos >= term.from && nanos < term.until);
}

function search() {
  terms = ($("search").value.toLowerCase().match(TERM) ?? []).map(termOf);
  const before = matches;
  matches = terms.length ? rows.filter(row => terms.every(term => has(row, term))) : [];
  const now = new Set(matches);
  for (const row of new Set([...before, ...matches])) {
    row.element.classList.toggle("match", now.has(row));
    row.mark.replaceChildren(...labelOf(row, now.has(row) ? marked : undefined));
  }
  countMatches();
}

function countMatches() {
  const place = matches.indexOf(chosen) + 1;
  $("hits").textContent = place ? `${place} of ${matches.length}` : `${matches.length} found`;
  $("matches").hidden = terms.length === 0;
  $("next-match").disabled = $("previous-match").disabled = matches.length === 0;
}

/** The text in pieces, with a mark round each that a term has found. */
function marked(text) {
  const any = new RegExp(`(${terms.map(term => term.words.source).join("|")})`, "i");
  return text.split(any).map((piece, i) => (i % 2 ? make("mark", "", piece) : piece));
}

const isFound = text => terms.some(term => text.search(term.words) >= 0);

/** Where the terms are in some bytes. */
function foundIn(bytes) {
  const raw = String.fromCharCode(...bytes);
  const places = (text, wanted) =>
    [...text.matchAll(new RegExp(literal(wanted), "g"))].map(found => ({offset: found.index, length: wanted.length}));
  return terms.flatMap(term => [...places(lowered(raw), term.letters), ...(term.raw ? places(raw, term.raw) : [])]);
}
