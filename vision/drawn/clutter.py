"""The table top, and the things that end up on it and on the board."""

import cv2
import numpy as np

from calibration.pose import Pixels
from vision.drawn.cards import HEIGHT, WIDTH, CardStyle, draw_card, draw_wheel
from vision.drawn.chips import chip_paint
from vision.drawn.paint import (
    Rng,
    any_paint,
    clouds,
    cut_out,
    fill,
    hsv,
    mottled,
    oval,
    paste,
    placing,
    plain,
    rounded,
    shade,
    skin_paint,
    stroke,
    write,
)

SURFACE = 384  # pixels along a tile of the table top


def draw_surface(rng: Rng) -> Pixels:
    """A tile of wood, cloth, laminate, planks or checks."""
    wood = hsv(rng.uniform(15, 42), rng.uniform(0.25, 0.7), rng.uniform(0.15, 0.95))
    laminate = hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.6, 1))
    paint = (wood, wood, laminate, any_paint(rng), chip_paint(rng, "BGR"[rng.integers(3)], 0.5))[rng.integers(5)]
    if (own := rng.spawn(1)[0]).random() < 0.2:  # bare table that could pass for a hand
        paint = skin_paint(own)
    tile = plain(SURFACE, SURFACE, paint)
    if rng.random() < 0.25:
        step, line = int(rng.choice([16, 32, 48, 96])), any_paint(rng) if rng.random() < 0.5 else shade(paint, 0.4)
        width, checked = rng.uniform(1, step / 3), rng.random() < 0.5
        for at in range(0, SURFACE, step):
            stroke(tile, [(at, 0), (at, SURFACE)], line, width)
            if checked:
                stroke(tile, [(0, at), (SURFACE, at)], line, width)
    grain = clouds(rng, (SURFACE, SURFACE), (int(rng.integers(30, 200)), int(rng.choice([3, 6, 120]))))
    return mottled(tile, grain * np.float32(rng.uniform(0, 0.12)))


def _framed(picture: Pixels, radius: float) -> Pixels:
    height, width = picture.shape[:2]
    mask = np.zeros((height, width), np.uint8)
    fill(mask, rounded(1, 1, width - 2, height - 2, radius), (255,))
    return cut_out(picture, mask)


def draw_lid(rng: Rng) -> Pixels:
    """A box lid or a sheet of paper, with lettering in the chips' colours."""
    paper = hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.75, 1))
    ink = chip_paint(rng, "BBBGR"[rng.integers(5)], rng.random())
    if rng.random() < 0.3:
        paper, ink = ink, (paper if rng.random() < 0.5 else any_paint(rng))
    width, height = int(rng.integers(260, 420)), int(rng.integers(180, 300))
    lid = plain(width, height, paper)
    lid[: rng.integers(0, 50)] = shade(paper, rng.uniform(0.6, 0.95))
    for _ in range(rng.integers(1, 10)):
        words = str(rng.choice(["SEQUENCE", "A GAME FOR ALL", "QUOCO GO", "8 to 80", "Score pad"]))
        x, y = rng.uniform((0.3 * width, 0), (0.7 * width, height))
        write(lid, words, (x, y), rng.choice([8, 12, 16, 24, 40, 60]), ink, rng.uniform(0.03, 0.2))
    if rng.random() < 0.6:
        inset = rng.uniform(4, 24)
        stroke(lid, rounded(inset, inset, width - inset, height - inset, 3), ink, rng.uniform(1, 4), closed=True)
    return _framed(mottled(lid, clouds(rng, (width, height), (40, 30)) * np.float32(rng.uniform(0, 0.03))), 3)


def _card_back(rng: Rng, style: CardStyle) -> Pixels:
    back, ink = plain(WIDTH, HEIGHT, style.paper), chip_paint(rng, "GGBR"[rng.integers(4)], rng.uniform(0.3, 1))
    fill(back, rounded(8, 8, WIDTH - 8, HEIGHT - 8, 3), ink)
    for at in rng.uniform((12, 12), (WIDTH - 12, HEIGHT - 12), (70, 2)):
        stroke(back, oval(at, *rng.uniform(1, 6, 2)), style.paper, 1, closed=True)
    draw_wheel(back, rng, np.array([WIDTH, HEIGHT]) / 2, rng.uniform(10, 28), ink, style.paper)
    return back


def draw_fan(rng: Rng) -> Pixels:
    """A hand of cards, face up or face down."""
    style, fan = CardStyle.sample(rng), np.zeros((320, 320, 4), np.uint8)
    back = _card_back(rng, style) if rng.random() < 0.5 else None
    step = rng.uniform(0.02, 0.25)
    for index in range(rng.integers(1, 8)):
        code = f"{rng.choice(['A', '2', '3', '5', '6', '7', '9', 'K'])}{'SHDC'[rng.integers(4)]}"
        card = draw_card(rng, style, code) if back is None else back.copy()
        cv2.rectangle(card, (1, 1), (WIDTH - 2, HEIGHT - 2), shade(style.paper, 0.7), 1)
        paste(fan, _framed(card, 7), placing((20, HEIGHT - 20), (140, 210), 1, (index - 3) * step))
    return fan


def draw_oddment(rng: Rng) -> Pixels:
    """A mug, a phone, a napkin: far larger than a chip, and of any colour."""
    thing = plain(int(rng.integers(110, 260)), int(rng.integers(110, 260)), any_paint(rng))
    height, width = thing.shape[:2]
    for _ in range(rng.integers(0, 4)):
        fill(thing, rng.uniform((0, 0), (width, height), (3, 2)), any_paint(rng))
    thing = mottled(thing, clouds(rng, (width, height), (8, 8)) * np.float32(rng.uniform(0, 0.15)))
    return _framed(thing, min(width, height) * rng.uniform(0.03, 0.48))
