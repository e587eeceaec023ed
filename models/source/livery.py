"""The paint: flat views of the aircraft on one picture, and where each surface finds itself on it."""

import random
from collections.abc import Callable

from aerofoils import (FIN_TIP_Y, TAILPLANE_TIP_X, WING_KINK_X, WING_TIP_X, fin_edges, tailplane_edges,
                       wing_edges)
from fuselage import BOTTOM, TOP
from picture import Brush, Chart, Color, Picture, disc, rectangle
from shapes import Point, Vec, curve, rounded, steps

WIDTH, HEIGHT = 1440, 1184
LEFT_SIDE = Chart((0, 0), (1440, 416), (-2.05, 1.6), (180, -180))
RIGHT_SIDE = Chart((0, 416), (1440, 416), (-2.05, 1.6), (180, -180))
WING = Chart((0, 864), (1056, 320), (-0.1, -0.53), (180, 180))
TAILPLANE = Chart((1056, 864), (384, 320), (-0.25, 3.75), (180, 180))

WHITE: Color = (226, 226, 222)
RED: Color = (158, 20, 26)
SLATE: Color = (38, 44, 58)
SILVER: Color = (150, 153, 158)
SEAM: Color = (30, 30, 32)
GRIME: Color = (84, 74, 60)

# Strokes in a box of unit height.
LETTERS: dict[str, list[list[Point]]] = {
    "F": [[(0, 0), (0, 1), (0.55, 1)], [(0, 0.54), (0.42, 0.54)]],
    "L": [[(0.03, 1), (0.03, 0), (0.55, 0)]],
    "Y": [[(-0.1, 1), (0.22, 0.45), (0.54, 1)], [(0.22, 0.45), (0.22, 0)]],
    "-": [[(0.08, 0.45), (0.42, 0.45)]],
    "2": [[(0, 0.82), (0.14, 1), (0.42, 1), (0.55, 0.84), (0.55, 0.66), (0, 0.2), (0, 0), (0.55, 0)]],
    "7": [[(0, 1), (0.55, 1), (0.16, 0)]],
}

# The top of the red, along the side.
SWEEP = [(-2.1, -0.075), (-1.0, -0.1), (0.4, -0.17), (1.8, -0.225), (3.0, -0.16), (4.0, 0.0), (4.7, 0.3),
         (5.3, 0.85), (5.95, 1.5)]


def texture_coordinate(chart: Chart, point: Point) -> Point:
    x, y = chart.pixel(point)
    return x / WIDTH, 1 - y / HEIGHT


def on_side(point: Vec, face_middle: Vec) -> Point:
    return texture_coordinate(RIGHT_SIDE if face_middle.x > 0 else LEFT_SIDE, (point.z, point.y))


def on_wing(point: Vec, _: Vec) -> Point:
    return texture_coordinate(WING, (abs(point.x), point.z))


def on_tailplane(point: Vec, _: Vec) -> Point:
    return texture_coordinate(TAILPLANE, (abs(point.x), point.z))


def plain_white(_point: Vec, _: Vec) -> Point:
    return texture_coordinate(LEFT_SIDE, (0, 1.3))


def plain_red(_point: Vec, _: Vec) -> Point:
    return texture_coordinate(LEFT_SIDE, (5, -0.4))


def rivets(brush: Brush, start: Point, end: Point) -> None:
    count = round(abs(complex(*end) - complex(*start)) / 0.04) + 1
    centres = zip(steps(start[0], end[0], count), steps(start[1], end[1], count))
    brush.fill_union([disc(centre, 0.0036, 6) for centre in centres], SEAM, 0.24)


def joint(brush: Brush, start: Point, end: Point) -> None:
    """Where one sheet laps over the next."""
    brush.line([start, end], 0.03, GRIME, 0.035)
    brush.line([start, end], 0.004, SEAM, 0.3)
    rivets(brush, (start[0] + 0.016, start[1] + 0.016), (end[0] + 0.016, end[1] + 0.016))


def gap(brush: Brush, path: list[Point], width: float = 0.012) -> None:
    """Round a door or a control surface."""
    brush.line(path, 4 * width, GRIME, 0.06)
    brush.line(path, width, SEAM, 0.8)


def streak(brush: Brush, start: Point, end: Point, width: float, opacity: float) -> None:
    """Dirt that the airflow has drawn out, and that fades along its length."""
    for share in steps(0.2, 1, 4):
        reach = (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
        brush.line([start, reach], width * (0.4 + share), GRIME, opacity / 5)


def stripe(brush: Brush, above: float, widths: list[Point], color: Color) -> None:
    stations = steps(widths[0][0], widths[-1][0], 80)
    lower = [(z, curve(SWEEP, z) + above * (1 + max(z - 3.6, 0) * 0.9)) for z in stations]
    brush.fill(lower + [(z, y + curve(widths, z)) for z, y in lower[::-1]], color)


def lettering(brush: Brush, text: str, reads_aft: bool) -> None:
    height, pitch, centre_z = 0.17, 0.85, 2.72
    for index, letter in enumerate(text):
        for stroke in LETTERS[letter]:
            offsets = [((x + 0.2 * y + pitch * (index - len(text) / 2)) * height, y) for x, y in stroke]
            path = [(along if reads_aft else -along, y) for along, y in offsets]
            brush.line([(centre_z + z, -0.005 + y * height + 0.03 * z) for z, y in path], 0.03, SLATE)


def paint_side(brush: Brush, is_left: bool) -> None:
    brush.fill([*((z, curve(SWEEP, z)) for z in steps(-2.1, 5.95, 80)), (6, -0.8), (-2.1, -0.8)], RED)
    stripe(brush, 0.022, [(-1.8, 0), (-0.4, 0.075), (1.2, 0.06), (3.0, 0.03), (4.4, 0.06), (5.95, 0.2)],
           SLATE)
    stripe(brush, 0.118, [(-1.2, 0), (0.2, 0.026), (1.2, 0.016), (2.0, 0)], SILVER)
    stripe(brush, 0.1, [(3.5, 0), (4.6, 0.03), (5.95, 0.08)], SILVER)
    lettering(brush, "FLY-27", is_left)

    for z in (-1.78, 1.18, 2.0, 3.42):
        joint(brush, (z, -0.7), (z, curve(TOP, z)))
    for z in (-0.62, 0.55, 2.7, 4.1):
        rivets(brush, (z, curve(BOTTOM, z)), (z, min(curve(TOP, z), 0.2)))
    joint(brush, (2.0, 0.27), (4.3, 0.225))
    joint(brush, (1.18, -0.4), (4.8, 0.02))
    gap(brush, [(-1.1, -0.7), (-1.1, 0.4)], 0.006)
    gap(brush, [(-1.95, -0.01), (-1.1, 0.06)], 0.005)
    door = rounded([(-0.53, -0.46), (0.4, -0.46), (0.465, 0.1), (0.465, 0.7), (-0.33, 0.7), (-0.53, 0.2)],
                   0.06)
    gap(brush, [*door, door[0]], 0.007)
    brush.line([(0.24, 0.085), (0.37, 0.085)], 0.034, SEAM)
    brush.line([(0.245, 0.088), (0.36, 0.088)], 0.018, SILVER)
    hatch = rectangle(0.72, -0.4, 1.1, 0.1) if is_left else rectangle(-1.52, 0.16, -1.3, 0.26)
    brush.outline(rounded(hatch, 0.04), 0.005, SEAM, 0.6)
    streak(brush, (-1.15, -0.55), (1.6, -0.52), 0.16, 0.3)

    def fin_point(y: float, share: float) -> Point:
        leading, trailing = fin_edges(y)
        return leading + (trailing - leading) * share, y

    gap(brush, [fin_point(0, 0.72), fin_point(1.3, 0.55), fin_point(1.3, -0.1)])
    for y in (0.55, 0.8, 1.05):
        rivets(brush, fin_point(y, 0.05), fin_point(y, 0.58))
    for y in steps(0.3, 1.25, 7):
        brush.line([fin_point(y, 0.74), fin_point(y, 0.98)], 0.008, SEAM, 0.16)
    joint(brush, fin_point(FIN_TIP_Y - 0.1, 0), fin_point(FIN_TIP_Y - 0.1, 1))


class Planform:
    """Paints a wing or tailplane, by span and by share of the chord."""

    def __init__(self, brush: Brush, edges: Callable[[float], Point]) -> None:
        self.brush = brush
        self.edges = edges

    def at(self, x: float, share: float) -> Point:
        leading, trailing = self.edges(x)
        return x, leading + (trailing - leading) * share

    def band(self, first: float, last: float, rake: float, color: Color) -> None:
        self.brush.fill([self.at(first + rake, -0.1), self.at(last + rake, -0.1), self.at(last, 1.1),
                         self.at(first, 1.1)], color)

    def control_surface(self, first: float, last: float, hinge: float) -> None:
        gap(self.brush, [self.at(first, 1.05), self.at(first, hinge), self.at(last, hinge),
                         self.at(last, 1.05)])
        for x in steps(first, last, round((last - first) / 0.14))[1:-1]:
            self.brush.line([self.at(x, hinge + 0.05), self.at(x, 0.98)], 0.008, SEAM, 0.16)


def paint_wing(brush: Brush) -> None:
    wing = Planform(brush, wing_edges)
    chance = random.Random(1)
    joints = [0.56, 1.5, WING_KINK_X, 3.9, WING_TIP_X - 0.2]
    # No two sheets weather quite alike.
    for first, last in zip(joints, joints[1:]):
        for front, back in ((-0.1, 0.27), (0.27, 0.74), (0.74, 1.1)):
            sheet = [wing.at(first, front), wing.at(last, front), wing.at(last, back), wing.at(first, back)]
            brush.fill(sheet, GRIME, 0.035 * chance.random())
    wing.band(4.62, 5.7, 0.4, RED)
    wing.band(4.42, 4.56, 0.4, SLATE)
    wing.band(4.32, 4.36, 0.4, SILVER)
    for x in joints:
        joint(brush, wing.at(x, 0), wing.at(x, 0.74))
    for x in (1.0, 2.0, 3.0, 3.45, 4.35, 4.8):
        rivets(brush, wing.at(x, 0.02), wing.at(x, 0.72))
    for first, last in ((0, WING_KINK_X), (WING_KINK_X, WING_TIP_X - 0.2)):
        joint(brush, wing.at(first, 0.27), wing.at(last, 0.27))
        rivets(brush, wing.at(first, 0.52), wing.at(last, 0.52))
    wing.control_surface(0.58, WING_KINK_X - 0.01, 0.74)
    wing.control_surface(WING_KINK_X + 0.01, WING_TIP_X - 0.24, 0.74)
    streak(brush, wing.at(1.05, 0.22), wing.at(1.06, 0.95), 0.07, 0.14)
    for _ in range(26):
        x, share = chance.uniform(0.3, 5.2), chance.choice((0.27, 0.74))
        streak(brush, wing.at(x, share), wing.at(x, share + chance.uniform(0.1, 0.3)), 0.025, 0.07)


def paint_tailplane(brush: Brush) -> None:
    tail = Planform(brush, tailplane_edges)
    tail.band(1.36, 1.9, 0.18, RED)
    tail.band(1.25, 1.32, 0.18, SLATE)
    for x in (0.4, 0.8, 1.15):
        rivets(brush, tail.at(x, 0.03), tail.at(x, 0.56))
    joint(brush, tail.at(0, 0.2), tail.at(TAILPLANE_TIP_X - 0.2, 0.2))
    tail.control_surface(0.1, TAILPLANE_TIP_X + 0.05, 0.58)


def livery() -> Picture:
    picture = Picture(WIDTH, HEIGHT, WHITE)
    paint_side(Brush(picture, LEFT_SIDE), True)
    paint_side(Brush(picture, RIGHT_SIDE), False)
    paint_wing(Brush(picture, WING))
    paint_tailplane(Brush(picture, TAILPLANE))
    return picture
