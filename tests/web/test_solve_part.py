"""Solve, in a browser against the real server."""

import io
from pathlib import Path

import pytest
from browsing import laptop_only, phone_only
from PIL import Image

from wordseek import read, solve

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

EXAMPLES = Path(__file__).parents[2] / "examples"
TYPED = "O T T E R\nH E R X N\nW A S P Q\nF R O G Z\n\notter\nheron\nwasp\nfrogs\n<img src=x>"


def entry(page, word):
    return page.locator(f'li[data-word="{word}"]')


def type_in(visitor, address, text=TYPED):
    page = visitor.open(address)
    page.get_by_label("Or type the grid").fill(text)
    visitor.press("Solve it")
    return page


def test_nothing_is_revealed_until_asked(visitor, address):
    page = visitor.open(address)
    visitor.find_no_barriers()
    visitor.press("Try an example")
    expect(page.locator("#tally")).to_have_text("12 of 12 words found")
    expect(page.locator("rect, .hinted")).to_have_count(0)
    expect(page.locator("#leftover p")).to_be_hidden()
    crab = entry(page, "crab").locator(".entry")
    visitor.press(crab)
    expect(page.locator(".hinted, rect")).to_have_text(["C"])
    visitor.press(crab)
    expect(page.locator("rect.lit")).to_have_count(1)
    page.reload()
    expect(page.locator("rect")).to_have_count(1)
    visitor.press("Reveal all")
    expect(page.locator("rect")).to_have_count(12)
    expect(page.locator("#leftover p")).to_contain_text("WELLDONE")
    visitor.find_no_barriers()


def test_mending(visitor, address):
    page = type_in(visitor, address)
    expect(page.locator("#tally")).to_have_text("2 of 5 words found")
    expect(entry(page, "<img src=x>")).to_contain_text("<img src=x>")
    visitor.choose((1, 3))
    page.keyboard.type("o")
    expect(entry(page, "heron")).not_to_have_class("missing")
    visitor.find_no_barriers()
    visitor.press("Done")
    visitor.press("Accept FROGZ")
    visitor.press("Edit <img src=x>")
    visitor.press("Remove")
    expect(page.locator("#tally")).to_have_text("4 of 4 words found")
    visitor.press("Edit wasp")
    page.get_by_label("The word", exact=True).fill("asp")
    visitor.press("Save")
    page.get_by_label("A word to add").fill("her")
    visitor.press("Add")
    expect(page.locator("#problems summary")).to_have_text("1 problem with this puzzle")
    visitor.press("Add <img src=x> to the list")
    page.reload()
    expect(page.locator("#found .name")).to_have_text(
        ["otter", "heron", "asp", "FROGZ", "her", "<img src=x>"]
    )

    visitor.press("Reveal all")
    visitor.choose((0, 2))
    expect(page.locator("li.lit .name")).to_have_text("otter")
    saved = read(visitor.download("JSON"), name="a.json")
    assert (saved.grid[1, 3], saved.words[2]) == ("O", "asp")
    assert visitor.download("PDF").startswith(b"%PDF")


@laptop_only
def test_pasting_dropping_and_a_list_of_its_own(visitor, address):
    page = visitor.open(address)
    page.evaluate(
        """text => { const clipboardData = new DataTransfer(); clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true})) }""",
        TYPED,
    )
    expect(page.locator("#tally")).to_have_text("2 of 5 words found")
    page.evaluate(
        """text => { const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([text], "a.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true})) }""",
        TYPED.partition("\n\n")[0],
    )
    expect(page.locator("#tally")).to_contain_text("No list")
    expect(page.locator("#found")).to_contain_text("otter")
    page.locator("#list-file").set_input_files(
        {"name": "b.txt", "mimeType": "text/plain", "buffer": b"wasp, frog"}
    )
    expect(page.locator("#tally")).to_have_text("2 of 2 words found")


@phone_only
def test_a_file_is_read_again_in_another_encoding_or_at_another_page(visitor, address, client):
    page = visitor.open(address)
    old = "N I Ñ O\nX Q Z W\nK J V B\n\nniño".encode("cp1252")
    page.locator("#puzzle-file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": old}
    )
    expect(page.locator("#open .error")).to_contain_text("a.txt")
    page.locator("#open [name=encoding]").fill("windows-1252")
    visitor.press("Read it again")
    expect(page.locator("#tally")).to_have_text("1 of 1 word found")
    book = client.post(
        "/api/make", json={"lists": [{"words": ["otter"]}, {"words": ["heron"]}]}
    ).content
    page.locator("#puzzle-file").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": book}
    )
    page.get_by_label("Page or puzzle").fill("2")
    visitor.press("Read that one")
    expect(page.locator("#found .name")).to_have_text(["heron"])


@phone_only
def test_long_work_shows_progress_and_can_be_cancelled(visitor, address):
    visitor.page.route("**/api/read", lambda route: None)  # never answered
    page = type_in(visitor, address)
    expect(page.locator("#progress")).to_contain_text("Reading the puzzle")
    visitor.press("Cancel")
    expect(page.locator("#progress")).to_be_hidden()
    page.reload()
    expect(page.get_by_label("Or type the grid")).to_have_value(TYPED)


def test_a_photo_is_answered_and_mended_on_the_picture(visitor, address, client):
    pytest.importorskip("rapidocr")

    truth = read(EXAMPLES / "photo.jpg")
    word, (row, column) = truth.words[0], solve(truth).matches[0].start
    reading = client.post("/api/read", files={"file": (EXAMPLES / "photo.jpg").read_bytes()}).json()
    reading["puzzle"]["grid"][row][column] = "7"  # as if the word's first letter were misread
    reading["puzzle"]["doubtful"] = [{"row": row + 1, "column": column + 1, "others": ["9"]}]
    visitor.page.route("**/api/read", lambda route: route.fulfill(json=reading))
    page = visitor.open(address)
    page.locator("#camera").set_input_files(EXAMPLES / "photo.jpg")
    expect(entry(page, word)).to_have_class("missing")
    expect(page.locator(".pictured td.doubtful")).to_have_count(1)
    expect(page.locator("#doubts canvas")).to_be_visible()
    visitor.find_no_barriers()
    visitor.press(page.get_by_role("button", name="Other letter"))
    page.keyboard.type(truth.grid[row, column])
    page.reload()
    visitor.press("Reveal all")
    expect(page.locator(".pictured rect")).to_have_count(len(truth.words))
    expect(page.locator("#doubts")).to_be_hidden()
    assert sum(url.endswith("/api/read") for url in visitor.requests) == 1

    photo, (x, y) = page.locator(".pictured img").bounding_box(), visitor.centre((row, column))
    scale = truth.source.picture.width / photo["width"]
    on_photo = (x - photo["x"]) * scale, (y - photo["y"]) * scale
    assert on_photo == pytest.approx(truth.source.centres[row, column], abs=4)
    assert len(Image.open(io.BytesIO(visitor.download("PNG"))).getcolors(10**7)) > 5000
