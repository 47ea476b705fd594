"""What befalls a page before it is read: a pen, a camera and compression."""

import io
import random

import cv2
import numpy as np
from PIL import Image, ImageDraw

Point = tuple[float, float]

PENS = [(20, 40, 170), (210, 30, 30), (25, 25, 25), (110, 110, 110), (20, 130, 60)]


def strike(
    page: Image.Image, ends: list[tuple[Point, Point]], pitch: float, chance: random.Random
) -> None:
    """Draws wobbly pen lines through words, or round them."""
    draw = ImageDraw.Draw(page, "RGBA")
    colour = (*chance.choice(PENS), chance.choice([255, 255, 190]))
    width, ringed = max(1, round(pitch * chance.uniform(0.04, 0.11))), chance.random() < 0.2
    for start, end in ends:
        a, b = complex(*start), complex(*end)
        step = (b - a) / abs(b - a) * pitch
        path = list(np.linspace(a - step * 0.3, b + step * 0.3, 5))
        if ringed:
            arc = 0.45 * step * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 7))
            path = [*(b + arc), *(a - arc), b + arc[0]]
        shaky = [p + complex(chance.gauss(0, 0.04), chance.gauss(0, 0.04)) * pitch for p in path]
        draw.line([(p.real, p.imag) for p in shaky], colour, width, "curve")


def photograph(page: Image.Image, seed: int) -> Image.Image:
    """The page on a desk: tilted, bent, shaded, blurred, noisy and compressed."""
    chance = np.random.default_rng(seed)
    scale = chance.uniform(0.6, 1.5)
    turn = np.exp(1j * chance.normal(0, 0.15)) * scale
    corners = np.array([0, page.width, page.width + 1j * page.height, 1j * page.height])
    seen = (corners + chance.normal(0, 0.035 * min(page.size), (4, 2)) @ [1, 1j]) * turn
    seen += 40 + 40j - complex(seen.real.min(), seen.imag.min())
    width, height = int(seen.real.max() + 40), int(seen.imag.max() + 40)
    quads = [np.c_[z.real, z.imag].astype(np.float32) for z in (corners, seen)]
    view = cv2.getPerspectiveTransform(quads[0], quads[1])
    flat = cv2.GaussianBlur(np.asarray(page), (0, 0), 0.5 / scale)
    pixels = cv2.warpPerspective(flat, view, (width, height), borderValue=(120, 85, 55))
    y, x = np.mgrid[:height, :width].astype(np.float32)
    bend = chance.uniform(0, 22) * scale * np.sin(x / width * chance.uniform(2, 6) + y / height)
    pixels = cv2.remap(pixels, x, y + bend, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    light = cv2.resize(chance.uniform(0.55, 1, (3, 3)), (width, height))
    edge = (x - chance.uniform(0, width) + chance.normal() * (y - height / 2)) / 30
    light *= 1 - chance.uniform(0, 0.22) * (1 + np.tanh(edge))
    lit = (pixels * 0.85 + 25) * light[..., None] * chance.uniform(0.85, 1, 3)
    lit = cv2.GaussianBlur(lit.astype(np.float32), (0, 0), chance.uniform(0.5, 1.5) * scale)
    lit += chance.normal(0, chance.uniform(1, 5), (height, width, 1))
    return compressed(Image.fromarray(lit.clip(0, 255).astype(np.uint8)), 70)


def resized(picture: Image.Image, scale: float) -> Image.Image:
    """The picture at another size."""
    size = round(picture.width * scale), round(picture.height * scale)
    return picture.resize(size, Image.Resampling.LANCZOS)


def compressed(picture: Image.Image, quality: int) -> Image.Image:
    """The picture after it has been saved as a JPEG."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")
