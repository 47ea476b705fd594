"""Data for each language: its alphabet, headings, page text and word lists."""
