// One word of the list that is being solved: how it is revealed, and how it is mended.

import { element } from "../../render/browser/board.js";
import { button, onSubmit } from "./controls.js";
import { FIRST_LETTER, HIDDEN } from "./puzzle.js";

/** @import { Entry, Session } from "./puzzle.js" */
/**
 * @typedef {object} Actions
 * @property {(entry: Entry) => void} touch
 * @property {(change: () => void) => void} mend Changes the puzzle, and solves it again.
 */

/** What is known of a word, and what touching it will do. @param {Entry} entry @param {number} shown */
function caption({ runs, places }, shown) {
  if (!runs.length) return "Not in the grid";
  if (shown === HIDDEN) return "First letter";
  if (shown === FIRST_LETTER) return "Whole word";
  return places.length > 1 ? `${places.length} places` : places[0];
}

/** @param {HTMLElement} row @param {Session} session @param {string} word @param {Actions} actions */
function edit(row, session, word, { mend }) {
  const input = element("input", { value: word, ariaLabel: "The word", dir: "auto" });
  const remove = button("Remove", () => mend(() => session.removeWord(word)));
  const form = element("form", { className: "buttons" }, input, element("button", {}, "Save"), remove);
  onSubmit(form, () => mend(() => session.changeWord(word, input.value.trim() || word)));
  form.onkeydown = (event) => event.key === "Escape" && mend(() => {});
  row.replaceChildren(form);
  input.focus();
}

/** @param {Session} session @param {Entry} entry @param {Actions} actions */
export function entryRow(session, entry, actions) {
  const { word, runs, colour } = entry;
  const shown = session.shown(word);
  const name = element("span", { className: "name", dir: "auto" }, word);
  const swatch = element("i", { className: "swatch" });
  const main = element(
    "button",
    { type: "button", className: "entry", disabled: !runs.length },
    swatch,
    name,
  );
  main.append(element("small", {}, caption(entry, shown)));
  main.onclick = () => actions.touch(entry);
  const row = element("li", { className: runs.length ? `shown-${shown}` : "missing" }, main);
  row.dataset.word = word;
  row.style.setProperty("--colour", colour);
  if (session.puzzle.words.length)
    row.append(button("Edit", () => edit(row, session, word, actions), `Edit ${word}`));
  const offers = entry.near_misses.map((spelled) =>
    button(`Accept ${spelled}`, () => actions.mend(() => session.changeWord(word, spelled))),
  );
  if (offers.length)
    row.append(element("div", { className: "buttons" }, element("small", {}, "Nearly:"), ...offers));
  return row;
}
