"""The wing, the tail and the propeller's blades."""

import math
from collections.abc import Callable

from fuselage import THRUST_LINE_Y
from shapes import Corner, Face, Point, Vec, both_sides, curve, loft, steps

PROPELLER_Z = -2.02
PROPELLER_RADIUS = 0.95
TAILPLANE_Y = 0.15
WING_KINK_X = 2.55
WING_TIP_X = 5.5
TAILPLANE_TIP_X = 1.72
FIN_TIP_Y = 1.52


def naca(thickness: float, camber: float, count: int) -> list[Point]:
    """A four-digit section of unit chord, from the trailing edge over the top and back underneath."""
    points = []
    for angle in steps(0, math.tau, 2 * count):
        x = (1 + math.cos(angle)) / 2
        half = 0.2969 * math.sqrt(x) - x * (0.126 + x * (0.3516 - x * (0.2843 - 0.1036 * x)))
        mean_line = camber * (1 - ((x - 0.4) / (0.4 if x < 0.4 else 0.6)) ** 2)
        points.append((x, mean_line + math.copysign(5 * thickness * half, math.sin(angle))))
    return points


def between(first: Point, second: Point, share: float) -> Point:
    return first[0] + (second[0] - first[0]) * share, first[1] + (second[1] - first[1]) * share


def wing_edges(x: float) -> Point:
    """The Z of the leading and trailing edges."""
    return between((-0.46, 1.17), (-0.33, 0.8), max(x - WING_KINK_X, 0) / (WING_TIP_X - WING_KINK_X))


def wing_height(x: float) -> float:
    """Of the leading edge."""
    return 0.775 + 0.034 * max(x - 0.5, 0)


def tailplane_edges(x: float) -> Point:
    return between((3.98, 5.24), (4.3, 5.02), x / TAILPLANE_TIP_X)


def fin_edges(y: float) -> Point:
    return between((3.8, 5.42), (5.14, 5.84), y / FIN_TIP_Y)


def aerofoil(stations: list[float], tip_width: float, edges: Callable[[float], Point], profile: list[Point],
             place: Callable[[float, float, float], Vec]) -> list[Face]:
    """`place` takes the span, the thickness and Z. The last station is the tip, which is rounded off."""
    tip = [(stations[-1] - tip_width * (1 - math.sin(angle)), math.cos(angle))
           for angle in steps(0, 0.495 * math.pi, 4)]
    rings = []
    for span, fullness in [*((station, 1.0) for station in stations[:-1]), *tip]:
        leading, trailing = edges(span)
        chord = trailing - leading
        start, end = leading + 0.17 * chord * (1 - fullness), trailing - 0.05 * chord * (1 - fullness)
        rings.append([place(span, y * chord * fullness, start + x * (end - start)) for x, y in profile])
    return loft(rings, closed=False)


def wing() -> list[Face]:
    def place(x: float, thickness: float, z: float) -> Vec:
        incidence = 0.026 - 0.04 * max(x - WING_KINK_X, 0) / (WING_TIP_X - WING_KINK_X)
        return Vec(x, wing_height(x) + thickness - incidence * (z - wing_edges(x)[0]), z)

    stations = [0, 0.48, 0.62, 1.0, 1.7, 2.4, 2.7, 3.9, WING_TIP_X]
    return both_sides(aerofoil(stations, 0.16, wing_edges, naca(0.12, 0.02, 12), place))


def tailplane() -> list[Face]:
    return both_sides(aerofoil([0, 0.25, 0.8, TAILPLANE_TIP_X], 0.12, tailplane_edges, naca(0.085, 0, 8),
                               lambda x, thickness, z: Vec(x, TAILPLANE_Y + thickness, z)))


def fin() -> list[Face]:
    def place(y: float, thickness: float, z: float) -> Vec:
        return Vec(thickness, y, z)

    main = aerofoil([0.07, 0.3, 0.55, 1.0, FIN_TIP_Y], 0.08, fin_edges, naca(0.075, 0, 8), place)
    ridge = [(2.45, 0.33), (3.2, 0.39), (3.9, 0.5), (4.25, 0.61), (4.5, 0.8)]
    dorsal = loft([[Vec(0.045 * side * min(z - 2.44, 1), 0.24 + (curve(ridge, z) - 0.24) * (1 - side ** 2), z)
                    for side in (-1, -0.6, -0.22, 0, 0.22, 0.6, 1)]
                   for z in (2.45, 2.8, 3.2, 3.6, 3.9, 4.1, 4.25, 4.38, 4.5)], closed=False)
    return main + dorsal


def blades(first_radius: float, last_radius: float, count: int) -> list[Face]:
    """A length of both blades, which turn clockwise as the pilot sees them and advance 1.45 m a turn."""
    chords = [(0.1, 0.075), (0.25, 0.115), (0.5, 0.145), (0.8, 0.115), (0.92, 0.08), (PROPELLER_RADIUS, 0.02)]
    thicknesses = [(0.1, 0.7), (0.25, 0.25), (0.5, 0.11), (PROPELLER_RADIUS, 0.07)]
    rings = []
    for radius in steps(first_radius, last_radius, count):
        pitch = math.atan2(1.45, math.tau * radius)
        along, face = Vec(-math.cos(pitch), 0, math.sin(pitch)), Vec(-math.sin(pitch), 0, -math.cos(pitch))
        rings.append([Vec(0, THRUST_LINE_Y + radius, PROPELLER_Z) +
                      (along * (x - 0.45) + face * y) * curve(chords, radius)
                      for x, y in naca(curve(thicknesses, radius), 0.03, 4)])
    upper = loft(rings, closed=False)
    return upper + [[Corner(Vec(-corner.position.x, 2 * THRUST_LINE_Y - corner.position.y, corner.position.z),
                            Vec(-corner.normal.x, -corner.normal.y, corner.normal.z)) for corner in face]
                    for face in upper]
