"""Draws assets/icon.png: a line of chips that starts from a corner. Run `python -m scripts.draw_icon`."""

from PIL import Image, ImageDraw

from assets import FOLDER

SIZE = 512
#: Drawn this many times too large and then reduced, for smooth edges.
OVERSAMPLING = 4
SPACES = 3

NIGHT, CREAM, GOLD = "#16283A", "#FAF5E9", "#F6C453"
BLUE, GREEN, RED = ("#2468D8", "#8DB8FF"), ("#1E9455", "#8FE3B4"), ("#D0343C", "#FFA39E")
CHIPS = {(1, 1): BLUE, (2, 0): BLUE, (0, 0): GREEN, (2, 2): RED}
CORNER = (0, 2)


def draw_icon() -> Image.Image:
    side = SIZE * OVERSAMPLING
    icon = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(icon)
    pitch = 0.8 * side / SPACES

    def centre(space: tuple[int, int]) -> tuple[float, float]:
        return side / 2 + (space[0] - 1) * pitch, side / 2 + (space[1] - 1) * pitch

    def square(space: tuple[int, int], half: float) -> tuple[float, float, float, float]:
        x, y = centre(space)
        return x - half * pitch, y - half * pitch, x + half * pitch, y + half * pitch

    pen.rounded_rectangle((0, 0, side - 1, side - 1), 0.2 * side, NIGHT)
    for column in range(SPACES):
        for row in range(SPACES):
            pen.rounded_rectangle(square((column, row), 0.45), 0.16 * pitch, CREAM)
    pen.line([centre(CORNER), centre((2, 0))], GOLD, round(0.3 * pitch))
    pen.ellipse(square(CORNER, 0.36), GOLD)
    pen.ellipse(square(CORNER, 0.15), NIGHT)
    for space, (body, ring) in CHIPS.items():
        pen.ellipse(square(space, 0.38), body)
        pen.ellipse(square(space, 0.26), outline=ring, width=round(0.045 * pitch))
    return icon.resize((SIZE, SIZE), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    draw_icon().save(FOLDER / "icon.png", optimize=True)
