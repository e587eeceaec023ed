"""The picture of the instrument panel, as it reads in a level cruise."""

import math

from picture import Brush, Chart, Color, Picture, disc, rectangle
from shapes import Point, Vec, rounded, steps

PANEL = Chart((0, 0), (896, 288), (-0.56, 0.39), (800, -800))
DIAL_RADIUS = 0.04

BLACK: Color = (12, 12, 14)
BEZEL: Color = (52, 53, 56)
MARK: Color = (235, 235, 228)
GREEN: Color = (50, 170, 80)
AMBER: Color = (240, 170, 40)


def on_panel(point: Vec, _: Vec) -> Point:
    x, y = PANEL.pixel((point.x, point.y))
    return x / PANEL.size_px[0], 1 - y / PANEL.size_px[1]


class Dial:
    """Angles are clockwise from the top, and radii are shares of the face's."""

    def __init__(self, brush: Brush, centre: Point, radius: float = DIAL_RADIUS) -> None:
        self.brush = brush
        self.centre = centre
        self.radius = radius
        brush.fill(disc(centre, 1.14 * radius), BEZEL)
        brush.fill(disc(centre, radius), BLACK)
        for angle in (45, 135, 225, 315):
            brush.fill(disc(self.at(angle, 1.34), 0.003, 8), BLACK)

    def at(self, angle_deg: float, radius: float) -> Point:
        return (self.centre[0] + self.radius * radius * math.sin(math.radians(angle_deg)),
                self.centre[1] + self.radius * radius * math.cos(math.radians(angle_deg)))

    def arc(self, first_deg: float, last_deg: float, radius: float = 0.88) -> list[Point]:
        return [self.at(angle, radius) for angle in steps(first_deg, last_deg, 16)]

    def scale(self, first_deg: float, last_deg: float, count: int, major_every: int) -> None:
        for index, angle in enumerate(steps(first_deg, last_deg, count)):
            inner, width = (0.7, 0.0017) if index % major_every == 0 else (0.84, 0.0009)
            self.brush.line([self.at(angle, inner), self.at(angle, 0.94)], width, MARK)

    def needle(self, angle_deg: float, length: float = 0.8) -> None:
        self.brush.fill([self.at(angle_deg, length), self.at(angle_deg + 160, 0.2),
                         self.at(angle_deg - 160, 0.2)], MARK)
        self.brush.fill(disc(self.centre, 0.1 * self.radius, 12), BEZEL)

    def aeroplane(self, color: Color) -> None:
        self.brush.line([self.at(270, 0.55), self.at(90, 0.55)], 0.0024, color)
        self.brush.line([self.at(0, 0.2), self.at(180, 0.08)], 0.0024, color)


def flight_instruments(brush: Brush) -> None:
    speed, horizon, height, turn, heading, climb = (
        Dial(brush, (x, y)) for y in (0.285, 0.18) for x in (-0.335, -0.232, -0.129))
    brush.line(speed.arc(60, 220), 0.005, GREEN)
    brush.line(speed.arc(222, 290), 0.005, AMBER)
    speed.scale(30, 320, 28, 4)
    speed.needle(165)
    brush.fill(horizon.arc(-90, 90, 0.95), (60, 130, 200))
    brush.fill(horizon.arc(90, 270, 0.95), (110, 70, 40))
    horizon.scale(-90, 90, 6, 3)
    horizon.aeroplane(AMBER)
    height.scale(0, 360, 50, 5)
    height.needle(150)
    height.needle(88, 0.5)
    turn.scale(90, 110, 1, 1)
    turn.scale(250, 270, 1, 1)
    turn.aeroplane(MARK)
    heading.scale(0, 360, 36, 3)
    heading.aeroplane(AMBER)
    climb.scale(-260, 80, 20, 5)
    climb.needle(272)


def radios(brush: Brush) -> None:
    for top, height in ((0.335, 0.03), (0.3, 0.095), (0.2, 0.045), (0.15, 0.045)):
        brush.fill(rounded(rectangle(-0.045, top - height, 0.135, top), 0.004), BLACK)
        for x in (-0.031, 0.121):
            brush.fill(disc((x, top - height + 0.015), 0.009, 12), BEZEL)
    brush.fill(rectangle(-0.012, 0.218, 0.102, 0.292), (46, 84, 62))
    brush.fill([(-0.012, 0.218), (0.04, 0.218), (0.02, 0.25), (0.028, 0.292), (-0.012, 0.292)], (30, 58, 104))
    brush.line([(0.05, 0.228), (0.052, 0.26), (0.08, 0.286)], 0.0018, (230, 80, 220))
    for y in (0.182, 0.132):
        for x in (*steps(-0.008, 0.028, 4), *steps(0.058, 0.094, 4)):
            brush.outline(rectangle(x, y - 0.005, x + 0.005, y + 0.005), 0.0012, AMBER)


def panel() -> Picture:
    picture = Picture(*PANEL.size_px, (150, 150, 148))
    brush = Brush(picture, PANEL)
    flight_instruments(brush)
    radios(brush)
    for index, centre in enumerate([(0.21, 0.285), (0.3, 0.27), (0.21, 0.19), (0.3, 0.18), (0.39, 0.2),
                                    (-0.435, 0.2)]):
        gauge = Dial(brush, centre, 0.03)
        brush.line(gauge.arc(-20, 70), 0.004, GREEN)
        gauge.scale(-120, 120, 12, 3)
        gauge.needle(50 - 13 * index)
    return picture
