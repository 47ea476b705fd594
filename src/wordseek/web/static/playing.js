// Play: the playable page that `make` writes, shown inside the app.

import { element, find } from "../../render/browser/board.js";
import { play } from "../../render/browser/play.js";
import { keep, recall } from "../../render/browser/storage.js";
import { complain } from "./controls.js";
import { EXAMPLE_PUZZLE } from "./examples.js";
import { Errand } from "./requests.js";

const part = find(document, "#play-part");
const errand = new Errand();
/** The markup of the puzzle that is being played. */
let game = recall("game", "");

/** Makes a puzzle the one to play. @param {object} request What `/api/make` takes. */
export async function prepareGame(request) {
  const page = await errand.send("make", { ...request, format: "html" }, "Making the puzzle");
  if (!page) return;
  // The page's own style and script stay behind: the app has loaded the same files.
  game = /<main.*<\/main>/s.exec(await page.text())?.[0] ?? "";
  keep("game", game);
}

export async function openPlay() {
  try {
    if (!game) await prepareGame(EXAMPLE_PUZZLE);
    const root = find(new DOMParser().parseFromString(game, "text/html"), "main");
    part.replaceChildren(root);
    play(root);
  } catch (error) {
    part.replaceChildren(element("p", { className: "error", role: "alert" }));
    complain(part, error);
  }
}
