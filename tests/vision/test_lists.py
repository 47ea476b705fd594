"""The text round a grid: which of it is the list, and how the grid corrects it."""

import pytest
from pictured import ROWS, WORDS, font, page, saved
from PIL import Image, ImageDraw

from wordseek import Puzzle, PuzzleError, read, read_words, solve

np = pytest.importorskip("numpy")
pytest.importorskip("rapidocr")

from wordseek.layout.piece import Piece, Role  # noqa: E402
from wordseek.vision.alphabets import CAPITALS  # noqa: E402
from wordseek.vision.check.text import with_text_explained  # noqa: E402
from wordseek.vision.words.choose import proven_list, with_roles  # noqa: E402
from wordseek.vision.words.correct import Corrector  # noqa: E402
from wordseek.vision.words.transcribe import Text, Transcript  # noqa: E402

GRID = ["NICKFURYQ", "COMICSZWB", "RAAZIXJVD", "HORSEPLGT", "OTTERMUNA"]


def text(*marks, x=0, y=0, paper=255):
    """Each mark is a character, or the probabilities of several; "" is none."""
    marks = [{mark: 1} if isinstance(mark, str) else mark for mark in marks]
    characters = ["", *sorted({character for mark in marks for character in mark} - {""})]
    frames = [frame for mark in marks for frame in (mark, {"": 1})]
    odds = np.array([[frame.get(character, 1e-6) for character in characters] for frame in frames])
    transcript = Transcript(odds, characters)
    return Text(Piece(transcript.text, x, y, 100, 20), [transcript], np.full(3, paper))


def corrected(*marks, is_listed=False):
    return Corrector(Puzzle(GRID), CAPITALS, []).corrected(text(*marks), is_listed)


def column(*lines):
    return [text(*marks, y=500 + 30 * n) for n, marks in enumerate(lines)]


def listed(texts, grid=GRID):
    corrector = Corrector(Puzzle(grid), CAPITALS, texts)
    results = {each: corrector.corrected(each) for each in texts}
    return with_text_explained(proven_list(results, corrector, 0))


@pytest.mark.parametrize(
    ("marks", "before", "after"),
    [
        ([*"RAA", {"I": 0.95, "Z": 0.05}, "I"], "RAAII", "RAAZI"),
        ([*"Com", {"": 0.9, "i": 0.1}, *"cs"], "Comcs", "Comics"),
        (["N", {"": 0.8, "I": 0.2}, *"CK FURY"], "NCK FURY", "NICK FURY"),
        ([*"HORS", {"": 0.7, "E": 0.3}], "HORS", "HORSE"),
        ([*"OTT", {"": 0.6, "E": 0.4}, {"": 0.6, "R": 0.4}], "OTT", "OTTER"),
    ],
)
def test_a_run_that_fits_the_picture_about_as_well_is_taken(marks, before, after):
    result = corrected(*marks)
    assert (result.text, result.changes) == (after, ((before, after),))


@pytest.mark.parametrize(
    "marks",
    [[*"HO", {"U": 0.999, "R": 0.001}, *"SE"], "OTER", "OHORSE", "T-OTTER", "O HORSES", "C++"],
    ids=str,
)
def test_an_entry_read_with_confidence_never_changes(marks):
    result = corrected(*marks, is_listed=True)
    assert (result.text, result.evidence) == (text(*marks).piece.text, 0)


def test_a_short_word_is_fitted_only_in_the_list_where_chance_is_no_explanation():
    unclear = [*"RA", {"B": 0.96, "A": 0.04}]
    assert (corrected(*unclear).text, corrected(*unclear, is_listed=True).text) == ("RAB", "RAA")


def test_a_sentence_that_names_a_word_is_not_in_the_grid():
    assert not corrected(*"Find the otter first").evidence
    assert corrected(*"otter horse emu").evidence


def test_tick_boxes_that_read_as_letters_are_known_by_being_the_lists_habit():
    boxed = column("O COMICS", "OHORSE", "0 RAAZI", "O HOUSE", "OMICS")  # The grid has OMICS.
    words = listed([*boxed, text(*"OTTER", x=15, y=650)]).words
    assert words == ("COMICS", "HORSE", "RAAZI", "HOUSE", "MICS", "OTTER")


@pytest.mark.parametrize("bullet", ["R ", "R", "v ", "9R "])
def test_a_mark_that_begins_every_line_is_a_bullet(bullet):
    found = listed(column(*(bullet + word for word in ("COMICS", "HORSE", "OTTER", "RAAZI"))))
    assert (found.words, found.notes) == (("COMICS", "HORSE", "OTTER", "RAAZI"), ())


def test_a_first_letter_that_is_no_bullet_stays():
    found = listed(column("• COMICS", "• HORSE", "• OTTER", "R AAZI", "MOTTER"))
    assert found.words == ("COMICS", "HORSE", "OTTER", "R AAZI", "MOTTER")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["Words to find:", "MUN"], ("MUN",)),
        (["MUN"], ("MUN",)),
        (["SHOP", "MUN", "EXIT"], ()),
    ],
    ids=["heading", "alone", "buttons"],
)
def test_one_short_word_is_the_list_if_it_stands_where_a_list_would(lines, words):
    assert listed(column(*lines)).words == words


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["OTTER", "NICK", "FURY", "HORSE"], ("OTTER", "NICK FURY", "HORSE")),
        (["OTTER", "NIC", "KF", "URY"], ("OTTER", "NIC KF URY")),
        (["otter, nick", "fury, horse"], ("otter", "nick fury", "horse")),
        (["1. OTTER", "2. NICK", "3. FURY"], ("OTTER", "NICK", "FURY")),
        (["OTTER", "FURY", "NICK"], ("OTTER", "FURY", "NICK")),
    ],
    ids=["two lines", "three", "commas", "numbered", "not so in the grid"],
)
def test_an_entry_that_wraps_is_one_if_the_grid_holds_it_so(lines, words):
    assert listed(column(*lines)).words == words


def test_lines_are_joined_with_a_note():
    texts = column("OTTER", "NICK", "FURY")
    assert listed(texts).notes == ("two lines are one entry in the grid: NICK FURY",)


@pytest.mark.parametrize(
    ("sure", "other", "word"),
    [(0.9, "Comics", "Otter"), (0.999, "Comics", "Ottér"), (0.9, "Cómics", "Ottér")],
    ids=["speck", "plainly printed", "others have one"],
)
def test_an_entry_gains_no_accent_that_the_rest_of_the_puzzle_lacks(sure, other, word):
    assert listed(column([*"Ott", {"é": sure, "e": 1 - sure}, "r"], other)).words[0] == word


def test_a_list_with_accents_takes_those_that_the_grid_shows():
    grid = ["PAJĄKXQ", "ŻÓŁWZBV", "JEŻMOCD"]
    assert listed(column("PAJAK", "ŽÓŁW", "JEŻ"), grid).words == ("PAJĄK", "ŻÓŁW", "JEŻ")
    assert listed(column("PAJAK", "ZOLW", "JEZ"), grid).words == ("PAJAK", "ZOLW", "JEZ")


@pytest.mark.parametrize("between", ["·", " / ", "/", " - ", " ", " ◆ ", "; "])
def test_entries_may_run_on_with_anything_between(between):
    words = ("otter", "nick fury", "horse", "hoarse", "comics")
    assert listed(column(between.join(words))).words == words


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["Can you find the word COMICS in here?"], ("COMICS",)),
        (["Find OTTER, HORSE, CAT and COMICS here"], ("OTTER", "HORSE", "CAT", "COMICS")),
        (["Find the word COMECS"], ("COMECS",)),
        (["Find the words BELOW"], ()),
        (['Find the word "MUN"!'], ("MUN",)),
        (["Find MUN of these words", "Otter", "Horse"], ("Otter", "Horse")),
        (
            ["The OTTER swims past a HORSE,", "and then it sits down and", "reads its COMICS."],
            ("OTTER", "HORSE", "COMICS"),
        ),
    ],
)
def test_the_entries_may_be_the_capitals_in_some_prose(lines, words):
    assert listed(column(*lines)).words == words


@pytest.mark.parametrize("word", ["horse", "walrus"])
def test_the_and_of_a_list_that_runs_on_is_no_entry(word):
    found = listed(column("otter, nick fury,", f"raazi, {word} and comics."))
    assert found.words == ("otter", "nick fury", "raazi", word, "comics")


def test_an_initial_or_a_number_that_the_grid_lacks_is_not_lost_in_silence():
    found = listed(column("OTTER", "T HORSE", "COMICS 11"))
    assert " ".join(found.words) == "OTTER T HORSE COMICS"
    assert "COMICS 11 as COMICS" in found.notes[0]


def test_prose_beside_a_list_that_runs_on_is_no_entry():
    lines = column("Otter, Horse, Comics, Raazi,", "Nick Fury")
    prose = text(*"Heavy rain kept them away", x=300, y=500)
    beside = text(*"Muna", x=300, y=530)
    assert set(listed([*lines, prose, beside]).words) == {
        *"Otter Horse Comics Raazi Muna".split(),
        "Nick Fury",
    }


def test_the_places_in_an_answer_key_are_no_entries():
    key = column("OTTER (5,1,E)", "HORSE (4,1,E)", "COMICS (2,1,E)")
    assert listed(key).words == ("OTTER", "HORSE", "COMICS")


def test_a_list_of_one_word_may_be_level_with_the_grid_and_takes_in_no_farewell():
    assert listed([text(*"Mun", y=-5)]).words == ("Mun",)
    assert listed([text(*"Otter", y=500), text(*"Good luck", y=560)]).words == ("Otter",)


def test_buttons_below_a_list_need_no_note():
    found = listed([*column("OTTER", "HORSE", "COMICS"), text(*"Print", y=610)])
    assert (found.notes, found.left_out) == ((), ("Print",))


def test_a_remark_that_is_not_in_the_grid_is_left_out_and_named():
    found = listed(column("Otter (river)", "Nick (Fury)", "Horse"))
    assert found.words == ("Otter", "Nick (Fury)", "Horse")
    assert found.notes == ("not taken for words: river",)


def test_a_line_is_named_though_another_note_has_it_within_a_word():
    found = listed([*column("Otter (rivers)", "Horse", "Comics"), text(*"river", y=590, paper=90)])
    assert "not taken for words: river" in found.notes


def test_a_last_letter_that_is_plainly_printed_is_not_dropped_to_fit_the_grid():
    assert corrected(*"NICK FURY", {"S": 0.98, "": 0.02}, is_listed=True).text == "NICK FURYS"
    assert corrected(*"NICK FURY", {"S": 0.7, "": 0.3}, is_listed=True).text == "NICK FURY"


def test_a_numbered_list_is_in_the_order_of_its_numbers():
    texts = [*column("1. RAAZI", "2. HORSE"), text(*"3. OTTER", x=200, y=500)]
    assert listed(texts).words == ("RAAZI", "HORSE", "OTTER")


@pytest.mark.parametrize(
    "last",
    [text(*"EMU", y=590), text(*"Shop", y=590, paper=90), text(*"ST. LEO", y=590)],
    ids=["case", "button", "stop"],
)
def test_what_stands_next_in_the_list_and_is_not_taken_is_named(last):
    found = listed([*column("Otter", "Horse", "Comics"), last])
    assert found.words == ("Otter", "Horse", "Comics")
    assert found.notes == (f"not taken for words: {last.piece.text}",)


@pytest.mark.parametrize(
    ("read_as", "entry"),
    [
        ("H0RSE", "HORSE"),
        ("COMlCS", "COMICS"),
        ("12. Otter", "Otter"),
        ("□ RAAZI ✓", "RAAZI"),
        ("H O R S E", "HORSE"),
        ("otter, h0rse", "otter, horse"),
        ("Otter: it swims", "Otter: it swims"),
    ],
)
def test_lookalikes_and_markers_are_fixed_without_a_note(read_as, entry):
    result = corrected(*read_as)
    assert (result.text, result.changes) == (entry, ())
    assert result.evidence


def test_the_notes_name_corrections_and_lines_that_could_not_be_read():
    found = listed(column("OTTER", [""], "HORSE", [*"RAA", {"I": 0.9, "Z": 0.1}, "I"]))
    assert found.words == ("OTTER", "HORSE", "RAAZI")
    assert "RAAII as RAAZI" in found.notes[0]
    assert "1 of the list's lines could not be read" in found.notes[1]


def roles(*lines):
    """Each line is its text, x, y and evidence. The grid begins at 0."""
    pieces = [Piece(words, x, y, 12 * len(words), 20) for words, x, y, _ in lines]
    return {each.text: each.role for each in with_roles(pieces, [line[3] for line in lines], 0)}


LIST = [("OTTER", 0, 500, 9), ("HORSE", 0, 530, 9), ("COMICS", 200, 500, 9), ("EMU", 200, 530, 2)]


@pytest.mark.parametrize(
    ("line", "role"),
    [
        (("HOUSE", 0, 560, 0), Role.ITEM),
        (("HOUSE", 400, 500, 0), Role.ITEM),
        (("SHOP", 0, 590, 0), Role.ASIDE),
        (("Good luck", 0, 560, 0), Role.ASIDE),
        (("MAMMALS", 0, 470, 0), Role.ASIDE),
        (("NEW", 90, 900, 2), Role.ASIDE),
        (("ZEBRA", 90, 900, 9), Role.ITEM),
        (("ANIMALS", 0, -60, 14), Role.HEADING),
    ],
    ids=["misprint", "last column", "button", "farewell", "heading", "chance", "apart", "title"],
)
def test_text_is_an_entry_if_the_grid_proves_it_or_it_continues_the_list(line, role):
    assert roles(*LIST, line) == {entry[0]: Role.ITEM for entry in LIST} | {line[0]: role}


def test_a_title_that_repeats_an_entry_is_not_a_second_one():
    title = text(*"Comics", x=400, y=100)
    assert listed([title, *column("Otter", "Horse", "Comics")]).words == (
        "Otter",
        "Horse",
        "Comics",
    )


def test_larger_text_is_no_entry_though_it_is_in_the_grid():
    pieces = [Piece(word, 0, y, 60, 20) for word, y in [("OTTER", 500), ("HORSE", 530)]]
    large = with_roles([*pieces, Piece("FURY", 0, 565, 110, 40)], [9, 9, 6], 0)[-1]
    assert large.role is Role.ASIDE


def test_captions_are_left_out_and_do_not_block_the_dictionary():
    image = page()
    for x, caption in [(60, "DAILY PUZZLE"), (260, "FREE COINS"), (440, "SHOP")]:
        ImageDraw.Draw(image).text((x, 435), caption, "black", font(22), "lm")
    puzzle = read(saved(image))
    assert not puzzle.words
    assert "FREE COINS" in " ".join(puzzle.left_out)
    assert "zebra" in solve(puzzle).found


def test_numbered_pale_and_struck_entries():
    image = page(words=[f"{n}.{' ' * (n % 3)}{word}" for n, word in enumerate(WORDS[:2], 9)])
    draw = ImageDraw.Draw(image)
    for y, word, colour in [(205, "11. HORSE", "#ffffa8"), (245, "12. SWAN", "#999999")]:
        draw.text((540, y), word, colour, font(24), "lm")
        draw.line([(540, y + 1), (640, y + 1)], colour if y < 240 else "red", 3)
    assert read(saved(image)).words == WORDS


def test_a_stroke_makes_no_e_of_a_c_or_an_o():
    image = page(["COCOAXQB", "TACOZWKD", "MOCHAVJU", "PSLNXFGY"])
    draw = ImageDraw.Draw(image)
    for y, word in [(125, "cocoa"), (165, "taco"), (205, "mocha")]:
        draw.text((540, y), word, "black", font(28), "lm")
        draw.line([(538, y + 2), (542 + font(28).getlength(word), y + 2)], "black", 2)
    assert read(saved(image)).words == ("cocoa", "taco", "mocha")


def list_alone():
    image = Image.new("RGB", (500, 300), "white")
    for n, word in enumerate([*WORDS, "SEA LION", "HOUSE"]):
        ImageDraw.Draw(image).text((40 + n % 2 * 240, 60 + n // 2 * 50), word, "black", font(28))
    return image


def test_the_list_may_be_a_second_picture_any_way_up(run):
    picture = saved(list_alone().rotate(96, expand=True, fillcolor="white"), "JPEG")
    result = run("solve", "a.txt", "-w", "b.jpg", a_txt="\n".join(ROWS), b_jpg=picture)
    assert "Missing: SEA LION" in result.stdout
    assert "Found 4 of 6 words" in result.stdout


def test_a_picture_of_a_list_needs_no_grid_but_needs_words():
    assert read_words(saved(list_alone())) == [*WORDS, "SEA LION", "HOUSE"]
    with pytest.raises(PuzzleError, match="no words could be read"):
        read_words(saved(Image.new("RGB", (10, 10))))


def test_the_rows_of_a_grid_in_the_second_picture_are_no_entries():
    assert read("\n".join(ROWS).encode(), saved(page(words=WORDS))).words == WORDS
