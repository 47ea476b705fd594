// Make's words: one list that is typed, or several from a sheet of themes, edited one at a time.

import { element, find } from "../../render/browser/board.js";
import { keep, recall } from "../../render/browser/storage.js";
import { field } from "./controls.js";
import { form } from "./options.js";

/**
 * @typedef {object} WordList An uploaded list keeps its words apart until it is edited as text.
 * @property {string | string[]} words
 * @property {Record<string, string>} [clues]
 * @property {string | null} [title]
 */

const words = field(form, "words");
/** @type {HTMLSelectElement} */
const theme = find(form, "#theme");
/** @type {WordList[]} */
let lists = recall("lists", [{ words: "" }]);

/** @param {WordList} list */
function asText({ words, clues }) {
  if (typeof words === "string") return words;
  const clueOf = new Map(Object.entries(clues ?? {}));
  return words.map((word) => (clueOf.has(word) ? `${word} - ${clueOf.get(word)}` : word)).join("\n");
}

export function showLists() {
  const names = lists.map(({ title }, number) =>
    element("option", {}, `${number + 1}. ${title ?? "Untitled"}`),
  );
  theme.replaceChildren(...names);
  find(form, "#themes").hidden = lists.length < 2;
  showTheme();
}

function showTheme() {
  words.value = asText(lists[theme.selectedIndex]);
}

/** @param {WordList[]} others */
export function replaceLists(others) {
  lists = others;
  keep("lists", lists);
  field(form, "title").value = lists.length === 1 ? (lists[0].title ?? "") : "";
  showLists();
}

/** The words as `/api/make` takes them, or null if there are none yet. */
export function listsToMake() {
  const title = field(form, "title").value.trim() || null;
  if (lists.length > 1) return { lists, title };
  return asText(lists[0]).trim() ? { ...lists[0], title } : null;
}

theme.addEventListener("input", showTheme);
words.addEventListener("input", () => {
  lists[theme.selectedIndex] = { words: words.value, title: lists[theme.selectedIndex].title };
  keep("lists", lists);
});
