"""Make the README's pictures from the real app, running in a pseudo-terminal.

Run it from the top of the repository with `python -m docs.pictures.make`. It needs the DejaVu fonts.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.terminal.pseudo_terminal import Terminal

FOLDER = Path(__file__).parent
WIDTH, HEIGHT = 12, 24  # of a cell, in pixels
FONTS = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 20) for face in ("", "-Bold")]
# Shapes that must meet their neighbours exactly are drawn as rectangles, in eighths of a cell.
BLOCKS = {"▀": (0, 4)} | {block: (7 - index, 8) for index, block in enumerate("▁▂▃▄▅▆▇█")}


def photograph(screen):
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    pen = ImageDraw.Draw(image)
    cells = [(x * WIDTH, y * HEIGHT, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)]
    for x, y, cell in cells:
        pen.rectangle((x, y, x + WIDTH, y + HEIGHT), f"#{cell.bg}")
    for x, y, cell in cells:
        if cell.data in BLOCKS:
            top, bottom = (y + eighths * HEIGHT // 8 for eighths in BLOCKS[cell.data])
            thin = cell.data == "▁"
            pen.rectangle((x, top + thin, x + WIDTH - 1, bottom - 1), f"#{cell.fg}")
        elif cell.data != " ":
            pen.text((x, y), cell.data, f"#{cell.fg}", FONTS[cell.bold])
    return image


class Film:
    def __init__(self, terminal):
        self.terminal, self.frames, self.times = terminal, [], []

    def shot(self, milliseconds, keys=""):
        self.terminal.send(keys.encode())
        self.terminal.settle(quiet=0.3, timeout=5)
        self.frames.append(photograph(self.terminal.screen))
        self.times.append(milliseconds)

    def until(self, words, milliseconds, keys, last):
        while words not in self.terminal.text:
            self.shot(milliseconds, keys)
        self.times[-1] = last


def main():
    with tempfile.TemporaryDirectory() as home:
        environment = {"HOME": home, "COLORTERM": "truecolor"}
        with Terminal([sys.executable, "-m", "tui"], env=environment) as terminal:
            terminal.wait_for("step 0")
            film = Film(terminal)
            film.shot(1500)
            film.shot(1500, "s")
            film.frames[-1].save(FOLDER / "textbook.png", optimize=True)
            film.until("converged", 700, "s", last=2000)
            film.shot(1200, "pxor\r")
            film.until("repeat", 350, "n", last=3500)
            film.shot(1000, "4")
            film.until("converged", 160, "s" * 20, last=4000)
    # With one palette for all, each frame need store only what has changed.
    palette = Image.fromarray(np.vstack(film.frames[::4])).quantize(128, Image.Quantize.MAXCOVERAGE)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in film.frames]
    frames[0].save(FOLDER / "demo.gif", save_all=True, append_images=frames[1:], duration=film.times, loop=0)


if __name__ == "__main__":
    main()
