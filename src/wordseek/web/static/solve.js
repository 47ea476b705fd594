// Solve's second screen: the answers on the picture or a clean grid, kept up to date with each mend.

import { Board, element, find, passThrough } from "../../render/browser/board.js";
import { button, complain, counted, field, listLines, onPick, onSubmit } from "./controls.js";
import { showEntries } from "./entries.js";
import { boardOf, cellEditor, doubtRow, inGridCase, showLetters } from "./letters.js";
import { FIRST_LETTER, placeOfDoubt, Session, WHOLE } from "./puzzle.js";
import { download, Errand, formOf } from "./requests.js";

/** @import { Place } from "../../render/browser/board.js" */
/** @import { Entry, Reading } from "./puzzle.js" */
/** @typedef {{entries: Entry[], leftover: string, problems: string[], notes: string[]}} Answer */

const root = find(document, "#solved");
const editor = find(root, "#cell");
const errand = new Errand();
/** @type {Answer} */
const NO_ANSWER = { entries: [], leftover: "", problems: [], notes: [] };

let session = /** @type {Session} */ (Session.resume());
/** @type {Board} */
let board;
let answer = NO_ANSWER;
/** @type {string[]} The words whose loops stand out. */
let lit = [];

export function hasPuzzle() {
  return Boolean(session);
}

/** Shows a puzzle that has just been read, or else the last one. @param {Reading} [reading] */
export function showPuzzle(reading) {
  if (reading) session = Session.begin(reading);
  answer = NO_ANSWER;
  lit = [];
  editor.hidden = true;
  find(root, ".window").replaceChildren(boardOf(session));
  board = new Board(find(root, ".window"));
  board.lay(session.picture);
  board.onMove = () => select(board.cursor);
  board.table.onclick = (event) => tap(board.placeOf(event));
  board.table.onkeydown = type;
  mend(() => {});
  show();
}

/** Changes the puzzle, and solves it again. @param {() => void} change */
async function mend(change) {
  change();
  session.save();
  showLetters(board, session);
  try {
    const reply = await errand.ask("answer", session.puzzle, "Solving");
    if (!reply) return;
    answer = reply;
    Object.assign(session.puzzle, { grid: reply.grid, doubtful: reply.doubtful });
    session.notes.push(...reply.settled);
    complain(root, null);
  } catch (error) {
    // The words stay in the list, so that one at fault can be mended.
    const unanswered = { colour: "gray", runs: [], places: [], near_misses: [], unlikely: false };
    answer = { ...NO_ANSWER, entries: session.puzzle.words.map((word) => ({ word, ...unanswered })) };
    complain(root, error);
  }
  show();
}

/** @param {Place} place @param {string} letter */
function mendCell(place, letter) {
  mend(() => session.setCell(place, letter));
}

/** Opens a cell's editor, and lights the revealed words that pass through it. @param {Place} place */
function select(place) {
  board.moveTo(place);
  editor.replaceChildren(...cellEditor(session, place, mendCell));
  editor.hidden = false;
  const through = answer.entries.filter(
    ({ word, runs }) => session.shown(word) === WHOLE && passThrough(runs, place),
  );
  lit = through.map(({ word }) => word);
  show();
  root.querySelector("li.lit")?.scrollIntoView({ block: "nearest" });
}

/** On a loop, a tap asks for its word, and a phone's keyboard would cover the list. @param {Place | null} place */
function tap(place) {
  if (!place) return;
  select(place);
  if (!lit.length) field(editor, "letter").focus();
}

/** @param {Place} place */
function editCell(place) {
  select(place);
  board.bringIntoView(place);
  field(editor, "letter").focus();
}

/** @param {KeyboardEvent} event */
function type(event) {
  const isLetter = /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (!isLetter && event.key !== "Enter") return;
  event.preventDefault();
  if (!isLetter) return editCell(board.cursor);
  mendCell(board.cursor, inGridCase(session, event.key));
  select(board.cursor);
}

/** Reveals a little more of a word, or lights one that is revealed. @param {Entry} entry */
function touch({ word, runs }) {
  lit = session.shown(word) === WHOLE && lit.includes(word) ? [] : [word];
  session.revealMore(word);
  editor.hidden = true;
  show();
  board.bringIntoView(runs[0][0]);
}

function show() {
  session.save();
  showBoard();
  showWords();
  showRemarks();
}

function showBoard() {
  showLetters(board, session);
  board.loops.replaceChildren();
  const isDrawn = (/** @type {Entry} */ { word, unlikely }) =>
    session.shown(word) === WHOLE && (!unlikely || lit.includes(word));
  const litLoops = answer.entries.filter(isDrawn).flatMap(({ word, runs, colour }) => {
    const loops = runs.map((run) => board.loop(run, colour));
    return lit.includes(word) ? loops : [];
  });
  board.light(litLoops);
  const begun = answer.entries.filter(
    ({ word, runs }) => runs.length && session.shown(word) === FIRST_LETTER,
  );
  const starts = begun.map(({ runs }) => runs[0][0]);
  board.mark("hinted", starts);
  board.mark("doubtful", session.puzzle.doubtful.map(placeOfDoubt));
  board.mark("mended", session.mended);
  board.mark("selected", editor.hidden ? [] : [board.cursor]);
  find(root, "h1").textContent = session.puzzle.title ?? "Your puzzle";
  find(root, "#reveal").textContent = session.everything ? "Hide all" : "Reveal all";
  find(root, "#view").hidden = !session.picture;
  find(root, "#view").textContent = board.picture ? "Letters" : "Picture";
}

function showWords() {
  const likely = answer.entries.filter((entry) => !entry.unlikely);
  const unlikely = answer.entries.filter((entry) => entry.unlikely);
  showEntries(find(root, "#found"), session, likely, lit, { touch, mend });
  showEntries(find(root, "#unlikely ul"), session, unlikely, lit, { touch, mend });
  find(root, "#unlikely").hidden = !unlikely.length;
  find(root, "#unlikely summary").textContent =
    `${counted(unlikely.length, "word")} that may be there by chance`;
  const found = likely.filter(({ runs }) => runs.length).length;
  const listed = `${found} of ${counted(likely.length, "word")} found`;
  const tally = session.puzzle.words.length ? listed : `No list: ${counted(found, "likely English word")}`;
  find(root, "#tally").textContent = answer === NO_ANSWER ? "Solving…" : tally;
}

function showRemarks() {
  const { doubtful, left_out } = session.puzzle;
  const doubts = doubtful.map((doubt) =>
    doubtRow(session, placeOfDoubt(doubt), doubt.others, mendCell, editCell),
  );
  const lines = left_out.map((line) =>
    element(
      "li",
      {},
      button(`+ ${line}`, () => mend(() => session.addWord(line)), `Add ${line} to the list`),
    ),
  );
  const notes = [...new Set([...session.notes, ...answer.notes])];
  find(root, "#doubts ul").replaceChildren(...doubts);
  find(root, "#left-out ul").replaceChildren(...lines);
  listLines(find(root, "#notes"), notes);
  listLines(find(root, "#problems"), answer.problems);
  find(root, "#problems summary").textContent =
    `${counted(answer.problems.length, "problem")} with this puzzle`;
  find(root, "#leftover p").textContent = answer.leftover;
  const contents = { doubts, "left-out": lines, notes, problems: answer.problems, leftover: answer.leftover };
  for (const [id, content] of Object.entries(contents)) find(root, `#${id}`).hidden = !content.length;
}

/** The grid goes with the list, since it tells a phrase from two words. @param {File} list */
async function takeList(list) {
  const file = new File([JSON.stringify({ version: 1, grid: session.puzzle.grid, words: [] })], "grid.json");
  try {
    /** @type {Reading | null} */
    const reading = await errand.ask("read", formOf({ file, word_file: list }), "Reading the list");
    if (!reading) return;
    const { words, clues, left_out } = reading.puzzle;
    const replaced = session.puzzle.words.filter((word) => !words.includes(word));
    session.notes.push(...reading.notes);
    mend(() => Object.assign(session.puzzle, { words, clues, left_out: [...left_out, ...replaced] }));
  } catch (error) {
    complain(root, error);
  }
}

onPick("list-file", takeList);
onSubmit(editor, () => {
  editor.hidden = true;
  board.cell(board.cursor).focus({ preventScroll: true });
  showBoard();
});
onSubmit(find(root, "#add"), () => {
  const input = field(root, "word");
  const word = input.value.trim();
  input.value = "";
  if (word) mend(() => session.addWord(word));
});
find(root, ".zoom").onclick = () => board.zoom();
find(root, "#view").onclick = () => {
  board.lay(board.picture ? null : session.picture);
  showBoard();
};
find(root, "#reveal").onclick = () => {
  session.revealAll(!session.everything);
  lit = [];
  // Both give away where words lie.
  for (const id of ["#problems", "#leftover"]) find(root, id).toggleAttribute("open", session.everything);
  show();
};
for (const each of root.querySelectorAll("button[data-format]")) {
  each.addEventListener("click", () => {
    const request = {
      ...session.puzzle,
      picture: session.picture,
      format: each.getAttribute("data-format") ?? "",
    };
    const name = `${session.puzzle.title ?? "Puzzle"} answers`;
    download("answer", request, name).catch((error) => complain(root, error));
  });
}
