// The puzzle that is being solved: as it was read, as it has been mended, and what is revealed.

import { same } from "../../render/browser/board.js";
import { keep, recall } from "../../render/browser/storage.js";

/** @import { Picture, Place, Run } from "../../render/browser/board.js" */
/** @typedef {{row: number, column: number, others: string[]}} Doubt Counted from 1, as in the JSON form. */
/**
 * @typedef {object} Puzzle What `/api/answer` takes.
 * @property {(string | null)[][]} grid
 * @property {string[]} words
 * @property {string | null} title
 * @property {Record<string, string>} clues
 * @property {string[]} left_out
 * @property {Doubt[]} doubtful
 */
/** @typedef {{puzzle: Puzzle, notes: string[], picture: Picture | null}} Reading What `/api/read` gives. */
/**
 * @typedef {object} Entry A word, as `/api/answer` gives it.
 * @property {string} word
 * @property {string} colour
 * @property {Run[]} runs
 * @property {string[]} places Each run's, in words.
 * @property {string[]} near_misses
 * @property {boolean} unlikely Whether a dictionary's word is probably there by chance.
 */

export const HIDDEN = 0;
export const FIRST_LETTER = 1;
export const WHOLE = 2;

/** @param {Doubt} doubt @returns {Place} */
export function placeOfDoubt({ row, column }) {
  return [row - 1, column - 1];
}

export class Session {
  /** @type {Map<string, number>} How much of each word is revealed. */
  revealed = new Map();
  everything = false;
  /** @type {Place[]} */
  mended = [];

  /** @param {Reading} reading */
  constructor({ puzzle, notes, picture }) {
    this.puzzle = puzzle;
    this.notes = notes;
    this.picture = picture;
  }

  /** A new session, which takes the last one's place. @param {Reading} reading */
  static begin(reading) {
    const session = new Session(reading);
    // The picture is kept apart, so that mends are kept even if it is too large.
    if (!keep("picture", reading.picture)) session.notes.push("the picture will not outlast a reload");
    session.save();
    return session;
  }

  static resume() {
    const saved = recall("puzzle", /** @type {(Session & {revealed: [string, number][]}) | null} */ (null));
    if (!saved) return null;
    const picture = recall("picture", null);
    return Object.assign(new Session(saved), saved, { picture, revealed: new Map(saved.revealed) });
  }

  save() {
    keep("puzzle", { ...this, picture: null, revealed: [...this.revealed] });
  }

  /** @param {string} word */
  shown(word) {
    return this.everything ? WHOLE : (this.revealed.get(word) ?? HIDDEN);
  }

  /** @param {string} word */
  revealMore(word) {
    this.revealed.set(word, Math.min(this.shown(word) + 1, WHOLE));
  }

  /** @param {boolean} everything */
  revealAll(everything) {
    this.everything = everything;
    this.revealed.clear();
  }

  /** An empty letter makes a hole. @param {Place} place @param {string} letter */
  setCell(place, letter) {
    const { puzzle } = this;
    puzzle.grid[place[0]][place[1]] = letter || null;
    puzzle.doubtful = puzzle.doubtful.filter((doubt) => !same(placeOfDoubt(doubt), place));
    this.mended = [...this.mended.filter((each) => !same(each, place)), place];
  }

  /** @param {string} word */
  addWord(word) {
    this.puzzle.words.push(word);
    this.puzzle.left_out = this.puzzle.left_out.filter((line) => line !== word);
  }

  /** A word that is removed goes among the left-out lines, to be taken back. @param {string} word */
  removeWord(word) {
    this.puzzle.words = this.puzzle.words.filter((each) => each !== word);
    this.puzzle.left_out.push(word);
  }

  /** @param {string} word @param {string} better */
  changeWord(word, better) {
    const { puzzle } = this;
    puzzle.words = puzzle.words.map((each) => (each === word ? better : each));
    const clues = Object.entries(puzzle.clues).map(([each, clue]) => [each === word ? better : each, clue]);
    puzzle.clues = Object.fromEntries(clues);
  }
}
