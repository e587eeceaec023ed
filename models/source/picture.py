"""Anti-aliased polygons on a picture, and its PNG file."""

import cmath
import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from shapes import Point, turns

# In sRGB, from 0 to 255.
Color = tuple[int, int, int]

SCANS_A_ROW = 6


class Picture:
    def __init__(self, width: int, height: int, color: Color) -> None:
        self.width = width
        self.height = height
        self.rows = [bytearray(bytes(color) * width) for _ in range(height)]

    def png(self) -> bytes:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        header = struct.pack(">2I5B", self.width, self.height, 8, 2, 0, 0, 0)
        pixels = zlib.compress(b"".join(b"\0" + row for row in self.rows), 9)
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


@dataclass(frozen=True)
class Chart:
    """A rectangle of a picture that shows a flat view of the aircraft, in metres."""

    corner_px: tuple[int, int]
    size_px: tuple[int, int]
    # What its top left corner shows, and the pixels to a metre along each axis, which may be negative.
    corner_m: Point
    scale: Point

    def pixel(self, point: Point) -> Point:
        return (self.corner_px[0] + (point[0] - self.corner_m[0]) * self.scale[0],
                self.corner_px[1] + (point[1] - self.corner_m[1]) * self.scale[1])


def disc(centre: Point, radius: float, sides: int = 32) -> list[Point]:
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))
            for angle in turns(sides)]


def rectangle(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


class Brush:
    """Paints within one chart."""

    def __init__(self, picture: Picture, chart: Chart) -> None:
        self.picture = picture
        self.chart = chart

    def fill(self, outline: Sequence[Point], color: Color, opacity: float = 1) -> None:
        self.fill_union([outline], color, opacity)

    def line(self, path: Sequence[Point], width: float, color: Color, opacity: float = 1) -> None:
        outlines = [disc(point, width / 2, 12) for point in path]
        for start, end in zip(path, path[1:]):
            aside = cmath.rect(width / 2, cmath.phase(complex(*end) - complex(*start))) * 1j
            corners = [complex(*start) - aside, complex(*end) - aside, complex(*end) + aside,
                       complex(*start) + aside]
            outlines.append([(corner.real, corner.imag) for corner in corners])
        self.fill_union(outlines, color, opacity)

    def outline(self, path: Sequence[Point], width: float, color: Color, opacity: float = 1) -> None:
        self.line([*path, path[0]], width, color, opacity)

    def fill_union(self, outlines: Iterable[Sequence[Point]], color: Color, opacity: float) -> None:
        """The outlines must all run the same way round."""
        cover: dict[tuple[int, int], float] = defaultdict(float)
        left, right = self.chart.corner_px[0], self.chart.corner_px[0] + self.chart.size_px[0]
        for scan, crossings in self.crossings(outlines).items():
            crossings.sort()
            winding = 0
            for (start, step), (end, _) in zip(crossings, crossings[1:]):
                winding += step
                if winding != 0:
                    for x in range(max(math.floor(start), left), min(math.ceil(end), right)):
                        cover[x, scan // SCANS_A_ROW] += min(end, x + 1) - max(start, x)
        for (x, y), scans in cover.items():
            row = self.picture.rows[y]
            for index, code in enumerate(color, 3 * x):
                row[index] += round((code - row[index]) * scans / SCANS_A_ROW * opacity)

    def crossings(self, outlines: Iterable[Sequence[Point]]) -> dict[int, list[tuple[float, int]]]:
        """For each scan line, where edges cross it and whether they go down or up."""
        found = defaultdict(list)
        top, bottom = self.chart.corner_px[1], self.chart.corner_px[1] + self.chart.size_px[1]
        for outline in outlines:
            pixels = [self.chart.pixel(point) for point in outline]
            for (x0, y0), (x1, y1) in zip(pixels, pixels[1:] + pixels[:1]):
                first, last = max(min(y0, y1), top), min(max(y0, y1), bottom)
                for scan in range(math.ceil(first * SCANS_A_ROW - 0.5), math.ceil(last * SCANS_A_ROW - 0.5)):
                    share = ((scan + 0.5) / SCANS_A_ROW - y0) / (y1 - y0)
                    found[scan].append((x0 + (x1 - x0) * share, 1 if y1 > y0 else -1))
        return found
