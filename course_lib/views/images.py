"""Frames and figures as files."""

import io
from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image

from course_lib.support import files


def jpeg(frame: Image.Image) -> bytes:
    buffer = io.BytesIO()
    frame.save(buffer, "JPEG", quality=88, subsampling=0)  # thin coloured lines need full chroma
    return buffer.getvalue()


def beside(*pictures: Image.Image) -> Image.Image:
    """Pictures of one height, joined from left to right."""
    joined = Image.new("RGB", (sum(picture.width for picture in pictures), pictures[0].height))
    left = 0
    for picture in pictures:
        joined.paste(picture, (left, 0))
        left += picture.width
    return joined


def above(top: Image.Image, bottom: Image.Image) -> Image.Image:
    return Image.fromarray(np.vstack([np.asarray(top), np.asarray(bottom)]))


def small_png(picture: Image.Image) -> bytes:
    """With a palette a figure looks the same, at a third of the size."""
    buffer = io.BytesIO()
    _with_one_palette([picture.convert("RGB")])[0].save(buffer, "PNG")
    return buffer.getvalue()


def save_gif(frames: Iterable[Image.Image], path: files.FilePath, frame_seconds: float) -> None:
    """A looping GIF that rests on its last frame."""
    first, *rest = _with_one_palette(list(frames))
    durations = [round(1000 * frame_seconds)] * len(rest) + [1500]
    buffer = io.BytesIO()
    first.save(
        buffer, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    files.write_atomically(path, buffer.getvalue())


def _with_one_palette(pictures: Sequence[Image.Image]) -> list[Image.Image]:
    """One palette for all frames is many times quicker than one each, and does not flicker."""
    picks = {0, len(pictures) // 2, len(pictures) - 1}
    sample = Image.fromarray(np.vstack([np.asarray(pictures[i]) for i in sorted(picks)]))
    # Median cut gets the large areas right, and maximum coverage the thin bright lines.
    halves = [sample.quantize(32), sample.quantize(128, Image.Quantize.MAXCOVERAGE)]
    colours = [value for half in halves for value in half.getpalette() or ()]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]
