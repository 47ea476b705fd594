// Solve's first screen: every way to bring a puzzle in.

import { find } from "../../render/browser/board.js";
import { keep, recall } from "../../render/browser/storage.js";
import { complain, field, onDrop, onPick, onSubmit } from "./controls.js";
import { EXAMPLE_PUZZLE } from "./examples.js";
import { Errand, formOf, Refusal } from "./requests.js";
import { hasPuzzle, showPuzzle } from "./solve.js";

const part = find(document, "#solve-part");
const opening = find(part, "#open");
const typing = find(part, "#typed");
const paging = find(part, "#paging");
const errand = new Errand();
/** @type {File | undefined} Kept to read again, in another encoding or at another page. */
let lastFile;

/** @param {boolean} solving */
function showScreen(solving) {
  find(part, "#start").hidden = solving;
  find(part, "#solved").hidden = !solving;
  find(part, "#resume").hidden = !hasPuzzle();
  keep("solving", solving);
}

/** @param {File} file @param {HTMLElement} form Where a failure is shown. @param {Record<string, string>} [options] */
async function read(file, form, options) {
  lastFile = file;
  for (const each of [opening, typing]) complain(each, null);
  find(opening, "#retry").hidden = true;
  try {
    const reading = await errand.ask("read", formOf({ file, ...options }), "Reading the puzzle");
    if (!reading) return;
    showScreen(true);
    showPuzzle(reading);
    paging.hidden = !reading.has_more_pages;
  } catch (error) {
    showScreen(false);
    complain(form, error);
    const option = error instanceof Refusal ? error.option : "";
    find(opening, "#retry").hidden = option !== "encoding" && option !== "page";
  }
}

/** @param {File} file */
function readFile(file) {
  read(file, opening);
}

function readTyped() {
  const text = field(typing, "text").value;
  keep("typed", text);
  read(new File([text], "What you typed"), typing);
}

async function readExample() {
  try {
    const example = await errand.send("make", EXAMPLE_PUZZLE, "Making an example");
    if (example) readFile(new File([example], "example.json"));
  } catch (error) {
    complain(opening, error);
  }
}

/** A file is taken from anywhere, and text if it is not meant for a field. @param {ClipboardEvent} event */
function paste(event) {
  if (part.hidden || !event.clipboardData) return;
  const text = event.clipboardData.getData("text");
  const [file] = event.clipboardData.files;
  const inField = event.target instanceof Element && event.target.matches("input, textarea");
  // A spreadsheet puts a picture of its cells beside their text, and the text is the exact one.
  if (text.includes("\n") && !inField) {
    field(typing, "text").value = text;
    readTyped();
  } else if (file && !(inField && text)) readFile(file);
}

onPick("camera", readFile);
onPick("puzzle-file", readFile);
onDrop(part, readFile);
addEventListener("paste", paste);
onSubmit(typing, readTyped);
onSubmit(opening, () => {
  const options = { encoding: field(opening, "encoding").value, page: field(opening, "page").value };
  if (lastFile) read(lastFile, opening, options);
});
onSubmit(paging, () => lastFile && read(lastFile, opening, { page: field(paging, "page").value }));
paging.hidden = true;
typing.oninput = () => keep("typed", field(typing, "text").value);
field(typing, "text").value = recall("typed", "");
find(part, "#example").onclick = readExample;
find(part, "#another").onclick = () => showScreen(false);
find(part, "#resume").onclick = () => {
  showScreen(true);
  showPuzzle();
};

export function openSolve() {
  const solving = hasPuzzle() && recall("solving", false);
  showScreen(solving);
  if (solving) showPuzzle();
}
