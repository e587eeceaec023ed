"""Undercarriage, struts, cables, aerials and lamps."""

from aerofoils import FIN_TIP_Y, TAILPLANE_Y, WING_KINK_X, WING_TIP_X, wing_height
from livery import plain_red, plain_white
from obj_file import Surface
from shapes import Face, Vec, both_sides, curve, lathe, loft, mirrored, pillow, squircle, tube, turns

# The default of flight.gear_height.
GROUND_Y = -1.2
CABLE_RADIUS = 0.004


def tyre(hub: Vec) -> list[Face]:
    radius = hub.y - GROUND_Y
    profile = [(-0.055, 0), (-0.07, 0.7), (-0.05, 0.94), (0, 1), (0.05, 0.94), (0.07, 0.7), (0.055, 0)]
    return lathe(hub, Vec(1, 0, 0), [(along, share * radius) for along, share in profile], 20)


def spat(hub: Vec) -> list[Face]:
    """A teardrop over a wheel. Its lines are in radii of the wheel."""
    top = [(-1.8, 0.1), (-1.7, 0.4), (-1.2, 0.88), (-0.2, 1.16), (1.0, 1.0), (2.7, 0.68), (3.0, 0.5)]
    bottom = [(-1.8, 0.1), (-1.7, -0.16), (-1.2, -0.44), (0.0, -0.52), (1.4, -0.42), (2.7, -0.06), (3.0, 0.2)]
    width = [(-1.8, 0.0), (-1.7, 0.22), (-1.2, 0.48), (-0.2, 0.6), (1.0, 0.5), (2.2, 0.23), (3.0, 0.01)]
    rings = []
    for z in (-1.8, -1.78, -1.71, -1.56, -1.3, -0.95, -0.5, 0.0, 0.6, 1.3, 2.1, 2.7, 2.94, 3.0):
        low, high = curve(bottom, z), curve(top, z)
        rings.append([hub + Vec(x * curve(width, z), low + (high - low) * (y + 1) / 2, z) * (hub.y - GROUND_Y)
                      for x, y in (squircle(angle, 2.5) for angle in turns(14))])
    return loft(rings)


def undercarriage() -> list[Surface]:
    main, nose = Vec(1.2, -0.98, 0.46), Vec(0, -1.01, -1.25)
    leg = tube([Vec(0.36, -0.53, 0.4), Vec(0.58, -0.6, 0.41), Vec(0.85, -0.75, 0.43), Vec(1.14, -0.94, 0.46)],
               0.022, 8, 0.13)
    oleo = tube([Vec(0, -0.5, -1.14), Vec(0, -0.86, -1.22)], 0.026, 8)
    links = tube([Vec(0, -0.6, -1.15), Vec(0, -0.7, -1.05), Vec(0, -0.81, -1.19)], 0.013, 4)
    return [Surface("paint", both_sides(leg), plain_white),
            Surface("paint", both_sides(spat(main)) + spat(nose), plain_red),
            Surface("rubber", both_sides(tyre(main)) + tyre(nose)), Surface("steel", oleo + links)]


def struts() -> list[Surface]:
    top = Vec(WING_KINK_X, wing_height(WING_KINK_X) - 0.05, -0.04)
    foot = Vec(0.48, -0.43, -0.58)
    cuffs = pillow(foot + Vec(0.05, 0.03, 0.03), Vec(0.09, 0.13, 0.25))
    cuffs += pillow(top - Vec(0.03, 0.02, -0.02), Vec(0.2, 0.075, 0.27))
    return [Surface("paint", both_sides(tube([foot, top], 0.026, 10, 0.15) + cuffs), plain_white)]


def details() -> list[Surface]:
    aerial = tube([Vec(0.24, 0.84, 0.55), Vec(0.24, 0.98, 0.63), Vec(0.24, 1.22, 0.86)], 0.006, 4, 0.022)
    pitot = tube([Vec(-2.8, 0.8, -0.2), Vec(-2.8, 0.67, -0.25), Vec(-2.8, 0.65, -0.42)], 0.008, 4)
    exhaust = tube([Vec(0.2, -0.42, -1.36), Vec(0.21, -0.6, -1.24)], 0.028, 8)
    fuel_cap = lathe(Vec(1.05, 0.9, -0.1), Vec(0, 1, 0), [(0, 0.05), (0.028, 0.046), (0.032, 0)], 8)
    return [Surface("paint", both_sides(aerial), plain_white), Surface("steel", pitot + exhaust),
            Surface("paint", both_sides(fuel_cap), plain_red)]


def lamps() -> list[Surface]:
    right = pillow(Vec(WING_TIP_X - 0.022, wing_height(WING_TIP_X) + 0.012, -0.08), Vec(0.044, 0.045, 0.13),
                   sides=6)
    beacon = pillow(Vec(0, FIN_TIP_Y + 0.015, 5.42), Vec(0.05, 0.11, 0.06), 3, sides=6)
    return [Surface("green-lamp", right), Surface("red-lamp", mirrored(right) + beacon)]


def cables() -> list[Surface]:
    def cable(start: Vec, end: Vec) -> list[Face]:
        return tube([start, end], CABLE_RADIUS, 4)

    bracing = [face for fin_z, tail_z, keel_z in ((4.9, 4.3, 4.2), (5.25, 4.68, 4.62)) for face in
               cable(Vec(0, 1.12, fin_z), Vec(1.15, TAILPLANE_Y, tail_z)) +
               cable(Vec(1.15, TAILPLANE_Y, tail_z), Vec(0.03, -0.03, keel_z))]
    return [Surface("cable", both_sides(bracing) + cable(Vec(0, 0.85, 0.45), Vec(0, 1.42, 5.09)))]
