"""The table that picks a writer by extension."""

from collections.abc import Callable, Iterator

from wordseek.writers.html import write_html
from wordseek.writers.job import Job
from wordseek.writers.pages import write_pdf, write_picture, write_svg
from wordseek.writers.plain import write_csv, write_ipuz, write_json, write_text

WRITERS: dict[str, Callable[[Job], Iterator[str] | Iterator[bytes]]] = {
    ".txt": write_text,
    ".csv": write_csv,
    ".json": write_json,
    ".ipuz": write_ipuz,
    ".svg": write_svg,
    ".png": lambda job: write_picture(job, "PNG"),
    ".jpg": lambda job: write_picture(job, "JPEG"),
    ".pdf": write_pdf,
    ".html": write_html,
}
