"""The fuselage's lines, and its skin cut into paint, seals, glass and air inlets."""

import math
from dataclasses import dataclass

from shapes import Face, Point, Vec, both_sides, curve, cut, loft, prism, rounded, squircle, steps

THRUST_LINE_Y = 0.05
NOSE_Z = -1.95
SEAL_WIDTH = 0.013

# Each is a function of Z.
TOP = [(-1.95, 0.15), (-1.92, 0.2), (-1.82, 0.238), (-1.4, 0.315), (-1.03, 0.365), (-0.93, 0.425),
       (-0.66, 0.65), (-0.42, 0.785), (0.0, 0.82), (0.7, 0.81), (1.12, 0.735), (1.5, 0.555), (1.86, 0.395),
       (2.2, 0.355), (3.5, 0.29), (4.8, 0.245), (5.2, 0.22)]
BOTTOM = [(-1.95, -0.07), (-1.92, -0.19), (-1.82, -0.31), (-1.6, -0.435), (-1.1, -0.57), (-0.5, -0.625),
          (0.2, -0.63), (1.1, -0.56), (2.2, -0.4), (3.5, -0.205), (4.8, -0.015), (5.2, 0.06)]
HALF_WIDTH = [(-1.95, 0.3), (-1.92, 0.37), (-1.82, 0.425), (-1.5, 0.485), (-1.0, 0.535), (-0.3, 0.56),
              (0.4, 0.555), (1.1, 0.5), (2.2, 0.355), (3.5, 0.215), (4.8, 0.08), (5.2, 0.02)]
WIDEST_Y = [(-1.95, 0.05), (-1.0, 0.0), (1.1, 0.0), (2.2, 0.0), (5.2, 0.14)]
UPPER_POWER = [(-1.95, 3.2), (-1.0, 2.9), (-0.8, 3.0), (-0.3, 4.6), (0.9, 4.6), (1.6, 3.0), (2.4, 2.6),
               (5.2, 2.3)]
LOWER_POWER = [(-1.95, 2.2), (-1.5, 2.5), (-0.8, 3.8), (1.1, 3.8), (2.6, 2.9), (5.2, 2.3)]

STATIONS = [-1.95, -1.94, -1.92, -1.88, -1.82, -1.72, -1.58, -1.4, -1.2, -1.08, -1.02, -0.96, -0.87, -0.76,
            -0.66, -0.57, -0.48, -0.39, -0.28, 0.0, 0.45, 0.85, 1.1, 1.3, 1.5, 1.68, 1.82, 1.96, 2.2, 2.7,
            3.5, 4.3, 4.9, 5.2]

# As seen from the side.
WINDOWS = [rounded([(-1.2, 0.43), (-0.555, 0.255), (-0.345, 0.71), (-0.4, 1.0), (-1.2, 1.0)], 0.07),
           rounded([(-0.47, 0.215), (0.41, 0.195), (0.41, 0.655), (-0.29, 0.655)], 0.075),
           rounded([(0.53, 0.2), (1.42, 0.235), (0.98, 0.61), (0.53, 0.65)], 0.09),
           rounded([(1.16, 1.0), (1.13, 0.6), (1.5, 0.315), (2.1, 0.42), (2.1, 1.0)], 0.09)]
# As seen from the front.
INLETS = [rounded([(0.175, -0.015), (0.345, 0.0), (0.345, 0.125), (0.175, 0.135)], 0.045, 2),
          rounded([(-0.1, -0.275), (0.09, -0.275), (0.09, -0.205), (-0.1, -0.205)], 0.02, 2)]


@dataclass(frozen=True)
class Skin:
    paint: list[Face]
    seals: list[Face]
    glass: list[Face]
    inlets: list[Face]


def from_side(point: Vec) -> Point:
    return point.z, point.y


def section(z: float, sides: int, shrink: float = 0) -> list[Vec]:
    """Clockwise from the top, seen from behind."""
    widest = curve(WIDEST_Y, z)
    points = []
    for angle in steps(0, math.tau, sides)[:-1]:
        upper = math.cos(angle) > 0
        x, y = squircle(angle, curve(UPPER_POWER if upper else LOWER_POWER, z))
        height = abs(curve(TOP if upper else BOTTOM, z) - widest) - shrink
        points.append(Vec(x * (curve(HALF_WIDTH, z) - shrink), widest + y * height, z))
    return points


def skin() -> Skin:
    sides = 44
    rings = [[Vec(0, THRUST_LINE_Y, NOSE_Z - 0.004)] * sides, *(section(z, sides) for z in STATIONS)]
    paint = [face for face in loft(rings) if all(corner.position.x > -1e-6 for corner in face)]
    seals, glass, inlets = [], [], []
    for window in WINDOWS:
        opening, paint = cut(paint, prism(window, from_side, SEAL_WIDTH))
        pane, seal = cut(opening, prism(window, from_side))
        glass += pane
        seals += seal
    for inlet in INLETS:
        hole, paint = cut(paint, [lambda point: point.z + 1.7, *prism(inlet, lambda at: (at.x, at.y))])
        inlets += hole
    return Skin(both_sides(paint), both_sides(seals), both_sides(glass), both_sides(inlets))
