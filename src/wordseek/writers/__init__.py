"""Files out: a `Puzzle` or a `Solution` to bytes."""
