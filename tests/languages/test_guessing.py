import pytest

from wordseek import english
from wordseek.languages.guessing import guess_language


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("es", "rojo azul verde negro blanco amarillo"),
        ("fr", "chat chien maison cheval oiseau"),
        ("de", "HUND KATZE MAUS PFERD VOGEL"),
        ("it", "gatto cane casa cavallo uccello"),
        ("pt", "gato cachorro cavalo coelho galinha"),
        ("nl", "hond kat paard vogel konijn"),
        ("pl", "kot pies koń krowa ryba"),
        ("cs", "pes kočka kůň chata ryba"),
        ("tr", "kedi köpek kuş balık"),
        ("he", "כלב"),
        ("en", "piano viola cello tuba oboe"),
        ("en", "otter heron stoat crème-brûlée T-Rex"),
        (
            "en",
            "pikachu charmander bulbasaur squirtle eevee snorlax mewtwo jigglypuff gengar lucario",
        ),
        ("en", "ねこ"),
        ("en", "12 34"),
        ("en", "aaaa"),
        ("en", ""),
    ],
)
def test_a_lists_language(code, words):
    assert guess_language(words.split()) == code


def test_the_dictionary_is_sorted_for_bisection():
    assert list(english()) == sorted(english())
