"""What shows through the windows."""

import math

from fuselage import HALF_WIDTH, Skin, section
from obj_file import Surface
from panel import on_panel
from shapes import Vec, both_sides, curve, flat, lining, loft, middle, pillow, squircle, steps, tube

FIREWALL_Z = -1.02
PANEL_Z = -0.64
BULKHEAD_Z = 1.96


def coaming(z: float, top: float) -> list[Vec]:
    """A section of the hood over the instruments."""
    arch = (squircle(angle, 4.5) for angle in steps(-math.pi / 2, math.pi / 2, 22))
    return [Vec(x * (curve(HALF_WIDTH, z) - 0.025), y * top, z) for x, y in arch]


def cabin(skin: Skin) -> list[Surface]:
    walls = lining([face for face in skin.paint if FIREWALL_Z < middle(face).z < BULKHEAD_Z], 0.006)
    bulkhead = flat(section(BULKHEAD_Z, 18, 0.01), Vec(0, 0, -1))
    shelf = flat([Vec(x * (curve(HALF_WIDTH, z) - 0.03), 0.1, z)
                  for x, z in ((-1, 1.15), (1, 1.15), (1, BULKHEAD_Z), (-1, BULKHEAD_Z))], Vec(0, 1, 0))
    hood = loft([coaming(-0.97, 0.27), coaming(-0.84, 0.355), coaming(-0.61, 0.385), coaming(-0.585, 0.376),
                 coaming(-0.6, 0.362)], closed=False)
    hood += flat(section(FIREWALL_Z, 44, 0.002), Vec(0, 0, 1))
    board = flat([*coaming(PANEL_Z, 0.375), Vec(0.5, -0.15, PANEL_Z), Vec(-0.5, -0.15, PANEL_Z)],
                 Vec(0, 0, 1))
    yoke = tube([Vec(0.25 + x, y, -0.44) for x, y in
                 ((-0.12, 0.14), (-0.125, 0.05), (-0.08, 0.02), (0.08, 0.02), (0.125, 0.05), (0.12, 0.14))],
                0.014, 5) + tube([Vec(0.25, 0.02, -0.44), Vec(0.25, 0.02, PANEL_Z)], 0.014, 5)
    seats = [face for z in (0.3, 1.02) for face in
             pillow(Vec(0.24, -0.02, z), Vec(0.42, 0.68, 0.13), 4, 0.2, 8) +
             pillow(Vec(0.24, -0.3, z - 0.28), Vec(0.42, 0.14, 0.48), 4, 0, 8)]
    headrest = pillow(Vec(0.24, 0.42, 0.38), Vec(0.22, 0.17, 0.09), 3, 0.1, 8)
    return [Surface("trim", walls + bulkhead + shelf), Surface("rubber", lining(skin.seals, 0.006)),
            Surface("black", hood + both_sides(yoke)), Surface("panel", board, on_panel),
            Surface("leather", both_sides(seats + headrest))]


def pilot() -> list[Surface]:
    x = -0.25
    head = pillow(Vec(x, 0.52, 0.08), Vec(0.155, 0.23, 0.195), 2.3)
    neck = tube([Vec(x, 0.33, 0.13), Vec(x, 0.45, 0.1)], 0.05)
    shirt = pillow(Vec(x, 0.07, 0.12), Vec(0.42, 0.62, 0.23), 3, 0.12)
    dark = pillow(Vec(x, 0.585, 0.092), Vec(0.168, 0.125, 0.2), 2.3)
    dark += pillow(Vec(x, 0.54, -0.005), Vec(0.145, 0.04, 0.05), 4, 0, 8)
    for side in (-1, 1):
        shirt += tube([Vec(x + side * 0.17, 0.29, 0.14), Vec(x + side * 0.23, 0.04, -0.04),
                       Vec(x + side * 0.21, 0.01, -0.13), Vec(x + side * 0.13, 0.08, -0.38)], 0.045)
        head += pillow(Vec(x + side * 0.12, 0.09, -0.42), Vec(0.06, 0.09, 0.1), sides=6)
        dark += pillow(Vec(x + side * 0.092, 0.515, 0.09), Vec(0.055, 0.1, 0.08), 3, 0, 6)
        dark += tube([Vec(x + side * 0.09, -0.17, 0.08), Vec(x + side * 0.12, -0.12, -0.36),
                      Vec(x + side * 0.12, -0.48, -0.75)], 0.07)
    return [Surface("skin", head + neck), Surface("shirt", shirt), Surface("black", dark)]
