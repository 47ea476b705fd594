"""Files in: bytes to pieces, or to a `Puzzle` where the format names its parts."""
