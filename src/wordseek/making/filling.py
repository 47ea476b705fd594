"""Makes a grid in which the words leave nothing over but the message."""

from math import sqrt

from wordseek.making.attempt import Attempt, Made
from wordseek.making.options import MAX_SIDE, Size
from wordseek.making.plan import Plan
from wordseek.making.shapes import mask_of, share_of
from wordseek.model.errors import PuzzleError

COVERED = 0.36  # cells that are readily covered for each letter of a list
USUAL_SIDE = 15  # a newspaper's, and the most that we choose unless the message needs more
SIZES_TRIED = 3  # ever smaller, when the size is left to us


def filled(plan: Plan, seed: int) -> Made:
    """A grid covered by as many of the words as that takes."""
    sizes = [plan.options.size] if plan.options.size else _sizes(plan)
    for size in sizes:
        mask = mask_of(plan.options.shape, *size)
        to_cover = sum(map(sum, mask)) - len(plan.message)
        if to_cover < min(map(len, plan.ways)) and plan.message:
            raise PuzzleError(
                f"the message leaves no room for words in {size[0]} x {size[1]}; shorten it, or "
                "give a larger size",
                "message",
            )
        usable = sum(len(word) for word in plan.ways if len(word) <= max(size))
        if 0 < to_cover <= usable and (made := Attempt(plan, mask, seed).finish()):
            return made
    raise PuzzleError(
        f"the list is too small to fill {size[0]} x {size[1]}; add words, short ones above all, "
        "or give a smaller size",
        "fill",
    )


def _sizes(plan: Plan) -> list[Size]:
    share = share_of(plan.options.shape)
    covered = min(COVERED * plan.letters, USUAL_SIDE**2)
    side = min(int(sqrt((covered + len(plan.message)) / share)), MAX_SIDE)
    least = max(min(map(len, plan.ways)), int(sqrt(len(plan.message) / share)) + 2)
    return [(n, n) for n in range(max(side, least), least - 1, -1)][:SIZES_TRIED]
