"""Makes puzzles whose grids suit the pages that they are to be printed on."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from wordseek.making.books import make_book
from wordseek.making.lists import Words
from wordseek.model.puzzle import Puzzle


def make_to_fit(lists: Iterable[Words], page: Mapping[str, Any], **options: Any) -> list[Puzzle]:
    """As `make_book`, with grids packed tighter where large print or a book's page needs it.

    `page` holds options as `write` takes them, such as `paper`, `large_print` and `book`.
    """
    options = {"book": page.get("book", False), **options}
    if not (page.get("large_print") or page.get("book")):
        return make_book(lists, **options)
    from wordseek.writers.pages import largest_grid  # slow to import, and seldom needed

    return make_book(lists, largest=partial(largest_grid, **page), **options)
