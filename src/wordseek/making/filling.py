"""Makes a grid in which the words leave nothing over but the message."""

from collections import Counter
from itertools import islice
from math import ceil, sqrt

from wordseek.making.attempt import Attempt, Made
from wordseek.making.options import Size
from wordseek.making.plan import Plan
from wordseek.making.shapes import Mask, mask_of, share_of
from wordseek.model.errors import PuzzleError

COVERED = 0.5  # cells that are readily covered for each letter of a list
USUAL_SIDE = 15  # a newspaper's, and the most that we choose unless the message needs more
MAX_CELLS = 2500  # beyond which the last few cells are seldom covered
STARTS = 10  # from an empty board, at each size: about three seconds' work
COMPARED = 4  # grids, since the easiest cover is row upon row of words
SIZES_TRIED = 3  # ever smaller, when the size is left to us


def filled(plan: Plan, seed: int) -> Made:
    """A grid covered by as many of the words as that takes."""
    sizes = [plan.options.size] if plan.options.size else _sizes(plan)
    for size in sizes:
        mask = mask_of(plan.options.shape, *size)
        to_cover = _to_cover(plan, mask)
        usable = sum(len(word) for word in plan.ways if len(word) <= max(size))
        if to_cover <= usable and (made := _most_varied(plan, mask, seed)):
            return made
    grid = f"{size[0]} x {size[1]}"
    if usable * COVERED < to_cover:
        raise PuzzleError(
            f"the list is too small to fill {grid}; give about "
            f"{ceil(to_cover / COVERED * len(plan.ways) / plan.letters):,} words of at most "
            f"{max(size)} letters, or a smaller size",
            "fill",
        )
    raise PuzzleError(
        f"no way was found to fill {grid} from this list; a longer message helps most, and then "
        "short words, a smaller size or another seed",
        "fill",
    )


def _most_varied(plan: Plan, mask: Mask, seed: int) -> Made | None:
    """Of the first few grids, the one whose words lean least on one direction."""
    grids = (Attempt(plan, mask, f"{seed} {start}").finish() for start in range(STARTS))
    return min(islice(filter(None, grids), COMPARED), key=_sameness, default=None)


def _sameness(made: Made) -> float:
    """The chance that two of the words run the same way."""
    uses = Counter(match.direction for match in made.key)
    return sum((times / len(made.key)) ** 2 for times in uses.values())


def _to_cover(plan: Plan, mask: Mask) -> int:
    """How many cells the words must cover."""
    cells = sum(map(sum, mask))
    if cells > MAX_CELLS:
        raise PuzzleError(
            f"the limit for filling is {MAX_CELLS:,} cells; give a smaller size", "size"
        )
    if plan.message and cells - len(plan.message) < min(map(len, plan.ways)):
        raise PuzzleError(
            f"the message leaves no room for words in {len(mask)} x {len(mask[0])}; shorten it, or "
            "give a larger size",
            "message",
        )
    return cells - len(plan.message)


def _sizes(plan: Plan) -> list[Size]:
    share = share_of(plan.options.shape)
    covered = min(COVERED * plan.letters, USUAL_SIDE**2)
    side = int(sqrt((covered + len(plan.message)) / share))
    least = max(min(map(len, plan.ways)), int(sqrt(len(plan.message) / share)) + 2)
    return [(n, n) for n in range(max(side, least), least - 1, -1)][:SIZES_TRIED]
