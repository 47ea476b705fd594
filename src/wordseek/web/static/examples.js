// What a newcomer can try before they have a puzzle of their own.

export const EXAMPLE_WORDS = {
  title: "At the Seaside",
  words: "anchor beach crab dolphin harbour island lighthouse pebble seagull shell starfish wave".split(" "),
};

export const EXAMPLE_PUZZLE = { ...EXAMPLE_WORDS, message: "well done", level: "hard", seed: 1 };
