from wordseek import Puzzle, solve
from wordseek.model.letters import fold, is_right_to_left


def test_hebrew_final_letters_match_their_ordinary_forms():
    assert fold("ךםןףץ") == "כמנפצ"
    assert not solve(Puzzle(["שלומ", "מלךא"], ["שלום", "מלכ"])).missing


def test_which_text_is_read_from_the_right():
    assert all(map(is_right_to_left, ["שלום", "قمر", "12 שבוע"]))
    assert not any(map(is_right_to_left, ["cat", "кот", "12", ""]))
