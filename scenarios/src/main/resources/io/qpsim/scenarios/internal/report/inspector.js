"use strict";
// The side panel: the chosen row's causes and effects.

const MOST_EFFECTS = 12;
const MOST_LANES_BESIDE_A_HINT = 3;

function drawInspector() {
  $("inspector").classList.toggle("idle", !chosen && sheet.lanes.length > MOST_LANES_BESIDE_A_HINT);
  if (!chosen) {
    const hint = "Click a packet for its fields and bytes, or an error for its chain of causes. Press ? for the keys.";
    fill($("inspector"), rows.length ? [make("p", "faint", hint)] : []);
    return;
  }
  const route = chosen.to === null ? chosen.lane : `${chosen.lane} → ${chosen.to}`;
  const causes = drawCauses(chainOf(chosen));
  const suspect = chosen.sections ? chosen : suspectOf(story);
  const packet = suspect ? drawPacket(suspect) : [];
  fill($("inspector"), [
    make("h2", `${chosen.layer} ${chosen.tone}`, chosen.title),
    make("p", "", chosen.detail),
    make("p", "faint", [`#${chosen.id}`, chosen.when, route, chosen.about].filter(Boolean).join(" · ")),
    ...(chosen.tone === "plain" ? [...packet, ...causes] : [...causes, ...packet]),
    ...drawEffects(),
  ]);
  $("inspector").scrollTop = 0;
  lightPinned();
}

/** The last packet up to the first trouble of a chain. A Terminate or a NAK only answers the one to blame. */
function suspectOf(links) {
  const packets = links.slice(0, links.findIndex(row => row.tone !== "plain") + 1).filter(row => row.to !== null);
  return packets.findLast(row => !isAnswer(row)) ?? packets.at(-1);
}

function isAnswer(packet) {
  return isError(packet) || (index.command === "inspect" && packet.tone === "warning");
}

function drawLink(row) {
  const go = () => {
    choose(row);
    $("ladder").focus({preventScroll: true});
  };
  const what = make("span", "what", row.title, make("span", "faint", row.to === null ? "" : ` to ${row.to} ${row.detail}`));
  return make("li", "", button(`link ${row.layer} ${row.tone}`, go, make("span", "where", row.lane), what));
}

function drawCauses(chain) {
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
