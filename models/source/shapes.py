"""Smooth surfaces from cross-sections, and cutting them with prisms."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(slots=True)
class Vec:
    x: float
    y: float
    z: float

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / max(self.length(), 1e-12))


@dataclass(slots=True)
class Corner:
    position: Vec
    normal: Vec


Face = list[Corner]
# Zero on a plane, and negative behind it.
Plane = Callable[[Vec], float]


def mean(points: Sequence[Vec]) -> Vec:
    return sum(points, Vec(0, 0, 0)) * (1 / len(points))


def middle(face: Face) -> Vec:
    return mean([corner.position for corner in face])


def steps(first: float, last: float, count: int) -> list[float]:
    return [first + (last - first) * index / count for index in range(count + 1)]


def turns(count: int) -> list[float]:
    return steps(0, math.tau, count)[:-1]


def curve(knots: Sequence[Point], x: float) -> float:
    """A cubic through the knots that never overshoots them (Fritsch and Butland 1984)."""
    def secant(span: int) -> float:
        (x0, y0), (x1, y1) = knots[(start := min(max(span, 0), len(knots) - 2)):start + 2]
        return (y1 - y0) / (x1 - x0)

    def slope(knot: int) -> float:
        before, after = secant(knot - 1), secant(knot)
        return 2 * before * after / (before + after) if before * after > 0 else 0

    index = min(max(sum(knot[0] <= x for knot in knots) - 1, 0), len(knots) - 2)
    (x0, y0), (x1, y1) = knots[index:index + 2]
    t = min(max((x - x0) / (x1 - x0), 0), 1)
    bend = t * (1 - t) * (x1 - x0) * ((1 - t) * slope(index) - t * slope(index + 1))
    return y0 + (y1 - y0) * t * t * (3 - 2 * t) + bend


def squircle(angle: float, power: float) -> Point:
    """A point of |x|^power + |y|^power = 1, clockwise from the top."""
    x, y = math.sin(angle), math.cos(angle)
    radius = math.pow(math.pow(abs(x), power) + math.pow(abs(y), power), -1 / power)
    return x * radius, y * radius


def rounded(outline: Sequence[Point], radius: float, segments: int = 3) -> list[Point]:
    """Rounds the corners of a polygon, starting `radius` from each."""
    points = []
    for index, corner in enumerate(outline):
        here = complex(*corner)
        arms = [complex(*outline[other]) - here for other in (index - 1, (index + 1) % len(outline))]
        before, after = (arm * min(radius / abs(arm), 0.45) for arm in arms)
        for t in steps(0, 1, segments):
            point = here + before * (1 - t) ** 2 + after * t ** 2
            points.append((point.real, point.imag))
    return points


def tangent(before: Vec, here: Vec, after: Vec) -> Vec:
    """Of the parabola through three points, however unevenly they are spaced."""
    back, ahead = here - before, after - here
    return back.unit() * (ahead.length() + 1e-6) + ahead.unit() * (back.length() + 1e-6)


def loft(rings: Sequence[Sequence[Vec]], closed: bool = True) -> list[Face]:
    """A skin over cross-sections, facing away from their middles. An open ring has a crease at its ends."""
    count = len(rings[0])
    centres = [mean(ring) for ring in rings]

    def at(row: int, column: int) -> Vec:
        ring = rings[min(max(row, 0), len(rings) - 1)]
        return ring[column % count if closed else min(max(column, 0), count - 1)]

    def normal(row: int, column: int) -> Vec:
        here = at(row, column)
        around = tangent(at(row, column - 1), here, at(row, column + 1)).unit()
        return around.cross(tangent(at(row - 1, column), here, at(row + 1, column)).unit())

    cells = [(row, column) for row in range(len(rings)) for column in range(count)]
    normals = {cell: normal(*cell) for cell in cells}
    sign = math.copysign(1, sum(normals[cell].dot(at(*cell) - centres[cell[0]]) for cell in cells))

    def corner(row: int, column: int) -> Corner:
        outward = normals[row, column % count] * sign
        if outward.length() < 0.01:  # The ring has shrunk to a tip.
            outward = centres[row] - centres[1 if row == 0 else row - 1]
        return Corner(at(row, column), outward.unit())

    return [[corner(row, column), corner(row, column + 1), corner(row + 1, column + 1),
             corner(row + 1, column)][::int(sign)]
            for row in range(len(rings) - 1) for column in range(count if closed else count - 1)]


def flat(points: Sequence[Vec], normal: Vec) -> list[Face]:
    """One convex face."""
    forward = (points[1] - points[0]).cross(points[2] - points[1]).dot(normal) > 0
    return [[Corner(point, normal) for point in points][::1 if forward else -1]]


def tube(path: Sequence[Vec], radius: float, sides: int = 6, chord: float = 0) -> list[Face]:
    """Round, or with a `chord` a streamlined strut that faces -Z."""
    rings = []
    for index, point in enumerate(path):
        along = tangent(path[max(index - 1, 0)], point, path[min(index + 1, len(path) - 1)]).unit()
        across = along.cross(Vec(0, 0, 1) if abs((path[-1] - path[0]).unit().z) < 0.8 else Vec(1, 0, 0))
        aft = across.unit().cross(along) * (chord / 2 or radius)
        taper = 0.4 if chord else 0
        rings.append([point + aft * math.cos(angle) +
                      across.unit() * (radius * math.sin(angle) * (1 - taper * math.cos(angle)))
                      for angle in turns(sides)])
    return loft(rings)


def lathe(centre: Vec, axis: Vec, profile: Iterable[Point], sides: int) -> list[Face]:
    """The profile holds distances along the axis and from it."""
    first = axis.cross(Vec(0, 1, 0) if abs(axis.y) < 0.9 else Vec(1, 0, 0)).unit()
    second = axis.cross(first)
    return loft([[centre + axis * along + (first * math.cos(angle) + second * math.sin(angle)) * radius
                  for angle in turns(sides)] for along, radius in profile])


def pillow(centre: Vec, size: Vec, power: float = 2, lean: float = 0, sides: int = 10) -> list[Face]:
    """An ellipsoid that grows boxy with `power`, and leans aft by `lean` for each unit of height."""
    rings = []
    for radius, height in (squircle(angle, power) for angle in steps(0, math.pi, sides // 2 + 1)):
        y = height * size.y / 2
        rings.append([centre + Vec(x * radius * size.x / 2, y, z * radius * size.z / 2 + lean * y)
                      for x, z in (squircle(angle, power) for angle in turns(sides))])
    return loft(rings)


def mirrored(faces: Iterable[Face]) -> list[Face]:
    def flip(vec: Vec) -> Vec:
        return Vec(-vec.x, vec.y, vec.z)

    return [[Corner(flip(corner.position), flip(corner.normal)) for corner in face[::-1]] for face in faces]


def both_sides(faces: list[Face]) -> list[Face]:
    return faces + mirrored(faces)


def lining(faces: Iterable[Face], depth: float) -> list[Face]:
    """The inside of a skin of this thickness."""
    return [[Corner(corner.position - corner.normal * depth, corner.normal * -1) for corner in face[::-1]]
            for face in faces]


def prism(outline: Sequence[Point], view: Callable[[Vec], Point], grow: float = 0) -> list[Plane]:
    """The walls of all that a view shows within a convex outline."""
    corners = [complex(*point) for point in outline]
    centre = sum(corners) / len(corners)

    def wall(start: complex, end: complex) -> Plane:
        turn = abs(end - start) / (end - start)
        sign = -math.copysign(1, ((centre - start) * turn).imag)
        return lambda point: sign * ((complex(*view(point)) - start) * turn).imag - grow

    return [wall(corners[index - 1], corner) for index, corner in enumerate(corners)]


def clip(face: Face, plane: Plane, sign: int = 1) -> Face:
    """What lies behind the plane, or with a sign of -1 before it."""
    kept = []
    for index, end in enumerate(face):
        start = face[index - 1]
        from_side, to_side = sign * plane(start.position), sign * plane(end.position)
        if from_side * to_side < 0:
            t = from_side / (from_side - to_side)
            kept.append(Corner(start.position * (1 - t) + end.position * t,
                               (start.normal * (1 - t) + end.normal * t).unit()))
        if to_side <= 0:
            kept.append(end)
    return kept if len(kept) > 2 else []


def cut(faces: Iterable[Face], walls: Sequence[Plane]) -> tuple[list[Face], list[Face]]:
    """What lies within a prism, and the rest. Only the walls that bound a face's share of it split it."""
    within, rest = [], []
    for face in faces:
        share = face
        for wall in walls:
            share = clip(share, wall)
        if not share:
            rest.append(face)
            continue
        within.append(share)
        for wall in walls:
            if sum(abs(wall(corner.position)) < 1e-9 for corner in share) > 1:
                rest.append(clip(face, wall, -1))
                face = clip(face, wall)
    return within, [face for face in rest if face]
