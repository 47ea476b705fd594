"""The styles that name the parts of a Word document, so that it reads back after it is edited."""

from enum import StrEnum


class Part(StrEnum):
    """The value is a style's id. Its name in Word has a space before each capital."""

    NOTE = "PuzzleNote"
    LEVEL = "PuzzleLevel"
    TITLE = "PuzzleTitle"
    CELL = "PuzzleCell"
    WORD = "PuzzleWord"
    CLUE = "PuzzleClue"
    KEY_NOTE = "KeyNote"
    KEY_CELL = "KeyCell"
    KEY_WORD = "KeyWord"
    KEY_MESSAGE = "KeyMessage"
    # Styles of characters, within a paragraph:
    CLUED_WORD = "CluedWord"
    FURNITURE = "PageText"
