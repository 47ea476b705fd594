"""Word lists for making puzzles."""

import io

import openpyxl
import pytest

from wordseek import PuzzleError, read, read_words
from wordseek.readers.lists import read_lists

WEATHER = ("rain", "snow", "hail")
CLUES = {"rain": "wet, falling drops", "snow": "flakes", "hail": "ice"}
THEMES = [("Pets", ("cat", "dog")), ("Farm", ("cow", "sea lion", "hen"))]


def lists(text, name=None, **options):
    return read_lists(text.encode(), name=name, **options)


def themes(found):
    return [(each.title, each.words) for each in found]


@pytest.mark.parametrize(
    "words",
    [
        "atom\nacid\n\nsolution\nsolvent\nsolute",
        "to-do list\nbucket list\nplan",
        "judge\njury\nparole\nverdict",
        "NASA\nrocket\n1984\nkey\nanswers",
        "otter\n\nwords\n\nsea lion\n\nname",
        "sea lion\n\notter\nheron",
        "Go wild!\nStar Wars: A New Hope\nsea lion\n10,000 Maniacs\nsalt and pepper",
    ],
)
def test_every_line_is_a_word(words):
    (listed,) = lists(words)
    assert (listed.words, listed.notes) == (tuple(filter(None, words.split("\n"))), ())


@pytest.mark.parametrize(
    ("text", "title", "note"),
    [
        ("1 - rain\n2 - snow\n3 - hail", None, ""),
        ("1,rain\n2,snow\n3,hail", None, ""),
        ("3\nrain, snow, and hail", None, ""),
        ("# Weather\nrain\nsnow\nhail", "Weather", ""),
        ("Title: Weather\nrain; snow; hail", "Weather", ""),
        ("Bad Weather\n\nrain\nsnow\nhail", "Bad Weather", "Bad Weather is taken for the title"),
        ("# Weather\nWord list\nrain\nsnow\nhail", "Weather", "not taken for words: Word list"),
        ("rain\n???\nsnow\n---\nhail", None, "not taken for words: ???"),
        ("Words\nrain\nsnow\nhail", None, "not taken for words: Words"),
        ("Wet: rain, snow\nHard: hail", None, "not taken for words: Wet; Hard"),
        ('{"title": "Weather", "words": ["rain", "snow", "hail"]}', "Weather", ""),
    ],
)
def test_what_is_not_a_word(text, title, note):
    (listed,) = lists(text)
    assert (listed.words, listed.title) == (WEATHER, title)
    assert "".join(listed.notes).split("; if")[0] == note


@pytest.mark.parametrize(
    ("text", "name", "columns"),
    [
        ("rain - wet, falling drops\nsnow - flakes\nhail - ice", None, None),
        ("rain: wet, falling drops\nsnow: flakes\nhail: ice", None, None),
        ('No.,Word,Clue\n1,rain,"wet, falling drops"\n2,snow,flakes\n3,hail,ice', None, None),
        ('Pista;Palabra\n"wet,\nfalling drops";rain\nflakes;snow\n;\nice;hail', "a.csv", None),
        ("|Word|Clue|\n|-|-|\n|rain|wet, falling drops|\n|snow|flakes|\n|hail|ice|", "a.md", None),
        ("rain\twet, falling drops\nsnow\tflakes\nhail\tice", None, "clues"),
        ("rain- wet, falling drops\nsnow - flakes\nhail -ice", None, None),
        ("rain - wet, falling drops\nsnow\tflakes\nhail - ice", None, None),
        (str(CLUES), "a.py", None),
    ],
)
def test_clues(text, name, columns):
    (listed,) = lists(text, name, columns=columns)
    assert (listed.words, listed.clues) == (WEATHER, CLUES)


@pytest.mark.parametrize(
    ("text", "words", "notes"),
    [
        ("English,French\ncat,chat\ndog,chien", ("cat", "dog"), 1),
        ("Word,Sense\ncat,pet\ndog,pet", ("cat", "dog"), 1),
        ("español,Spanish\nfrançais,French", ("español", "français"), 0),
        ("palabra,word\nlibro,book", ("palabra", "libro"), 0),
    ],
)
def test_a_header_that_is_a_guess_is_named(text, words, notes):
    (listed,) = lists(text, "a.csv", columns="clues")
    assert (listed.words, tuple(listed.clues), len(listed.notes)) == (words, words, notes)


def test_all_before_a_clue_is_the_word():
    assert lists("der Hund, -e - dog\ngo, went - ir")[0].words == ("der Hund, -e", "go, went")
    assert lists("perro (dog)\ngato (cat)")[0].clues == {"perro": "dog", "gato": "cat"}


def test_a_word_that_could_introduce_a_list_keeps_its_clue():
    assert lists("circle - round\nsquare - four sides")[0].words == ("circle", "square")
    assert lists("apple - pear - plum")[0].words == ("apple", "pear", "plum")


def test_a_lone_comma_is_named():
    assert lists("Washington, D.C.\nParis\nRome")[0].notes[0].endswith(": Washington, D.C.")


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Theme,Word\nPets,cat\nFarm,cow\nPets,dog\nFarm,sea lion\nFarm,hen", None),
        ("Theme,Word\nPets,cat\n,dog\nFarm,cow\n,sea lion\n,hen", None),
        ('Theme,Words\nPets,"cat, dog"\nFarm,"cow\nsea lion\nhen"', None),
        ("Theme,Word 1,Word 2,Word 3\nPets,cat,dog\nFarm,cow,sea lion,hen", None),
        ("Theme,Words\nPets,cat,dog\nFarm,cow,sea lion,hen", None),
        ("Theme,Word\nPets,cat\nPETS.,dog\nFarm,cow\nfarm,sea lion\nFarm ,hen", None),
        ("Pets,Farm\ncat,cow\ndog,sea lion\n,hen", "themes"),
    ],
)
def test_themes(text, columns):
    assert themes(lists(text, "a.csv", columns=columns)) == THEMES


def test_a_heading_for_each_theme():
    assert themes(lists("# Pets\ncat\ndog\n\n# Farm\ncow\nsea lion\nhen")) == THEMES


def test_unexplained_columns_are_refused_unless_they_are_called_words():
    with pytest.raises(PuzzleError, match=r"a\.csv: no header says what its 2 columns") as refusal:
        lists("cat,cow\ndog,hen", "a.csv")
    assert refusal.value.option == "columns"
    assert lists("cat,cow\ndog,hen", "a.csv", columns="words")[0].words == (
        "cat",
        "cow",
        "dog",
        "hen",
    )
    assert read_words(b"cat,cow\ndog,hen", name="a.csv") == ["cat", "cow", "dog", "hen"]
    assert lists("cat,cow,dog", "a.csv")[0].words == lists("cat, cow\ndog")[0].words


def test_a_column_that_the_header_does_not_explain_is_named():
    (listed,) = lists("Word,Spanish\ncat,gato\ndog,perro", "a.csv")
    assert listed.notes == ("a.csv: not taken for words: gato; perro",)


def test_each_sheet_is_a_theme():
    book = openpyxl.Workbook()
    for title, words in THEMES:
        sheet = book.create_sheet(title)
        for word in words:
            sheet.append([word])
    book.save(stream := io.BytesIO())
    found = read_lists(stream.getvalue(), name="t.xlsx")
    assert (themes(found), found[1].origin) == (THEMES, "t.xlsx, Farm")
    assert read(b"CATQ\nZXJK\nDOGV", stream.getvalue()).words == ("cat", "dog")


def test_a_folder_is_its_files_in_name_order(tmp_path):
    (tmp_path / "10.txt").write_text("# Farm\ncow\nsea lion\nhen")
    (tmp_path / "2-pets.txt").write_text("cat\ndog")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    assert themes(read_lists(tmp_path)) == THEMES
