def distinct(text: str, /) -> str:
    """Each character of the text once, in the order in which they first come."""

def places(text: str, letters: str, /) -> bytes:
    """Each character's place among at most 256 letters, which must include it."""
