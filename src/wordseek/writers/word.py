"""Word documents, to edit. The grid is a table, and each part has a style that names it."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from wordseek.render.answers import key
from wordseek.render.design import Design
from wordseek.render.key_plans import Key
from wordseek.render.sheet import Sheet
from wordseek.render.word_pages import WordPages
from wordseek.writers.job import Job, answered
from wordseek.writers.pages import design_of


def write_docx(job: Job) -> Iterator[bytes]:
    """A page for each puzzle, and then one for each key."""
    design, sheets = design_of(job), job.sheets()
    if job.style.book or (job.style.keys_per_page or 1) > 1:
        job.notes.append("a title page, contents and several keys to a page are in PDF only")
    pages = WordPages(design)
    for sheet in sheets:
        pages.add_puzzle(sheet)
    if job.with_key and any(sheet.puzzle.words for sheet in sheets):
        for sheet in sheets:
            pages.add_key(Key(sheet, key(answered(sheet.puzzle))))
    _document(pages, sheets, design).save(data := io.BytesIO())
    yield data.getvalue()


def _document(pages: WordPages, sheets: Sequence[Sheet], design: Design) -> Document:
    document = docx.Document()
    section, margin = document.sections[0], Pt(design.margin)
    section.page_width, section.page_height = Pt(design.width), Pt(design.height)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = margin
    about = document.core_properties
    languages = {sheet.puzzle.language and sheet.language.code for sheet in sheets}
    about.language = (languages.pop() or "") if len(languages) == 1 else ""
    about.title = sheets[0].title[:255]  # the most that the format allows
    about.author = about.comments = ""
    document.styles.element.extend(_parsed(pages.styles()))
    lists = document.part.numbering_part.element
    lists[:0] = _parsed([definition for definition, _ in pages.lists])
    lists.extend(_parsed([name for _, name in pages.lists]))
    document.element.body[:0] = _parsed(pages.body)
    return document


def _parsed(elements: Sequence[str]) -> list[Any]:
    return [parse_xml(f"<w:body {nsdecls('w')}>{element}</w:body>")[0] for element in elements]
