"""Named groups of faces as the text of an OBJ file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from shapes import Face, Point, Vec, middle

# The texture coordinate of a point, given the middle of its face.
Mapper = Callable[[Vec, Vec], Point]


@dataclass(frozen=True)
class Surface:
    material: str
    faces: list[Face]
    mapper: Mapper | None = None


# By name.
Nodes = Mapping[str, Sequence[Surface]]


def obj_text(nodes: Nodes, material_file: str) -> str:
    tables: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}

    def index_of(kind: str, numbers: Sequence[float], decimals: int) -> int:
        line = " ".join([kind, *(f"{round(number, decimals) + 0.0:g}" for number in numbers)])
        return tables[kind].setdefault(line, len(tables[kind]) + 1)

    def face_lines(face: Face, mapper: Mapper | None) -> list[str]:
        corners: dict[int, str] = {}
        for corner in face:
            at, normal = corner.position, corner.normal
            place = index_of("v", (at.x, at.y, at.z), 4)
            uv = index_of("vt", mapper(at, middle(face)), 4) if mapper else ""
            corners.setdefault(place, f"{place}/{uv}/{index_of('vn', (normal.x, normal.y, normal.z), 3)}")
        words = list(corners.values())
        # Other programs cut polygons into triangles in different ways, but all agree about quads.
        return [" ".join(["f", words[0], *words[first:first + 3]]) for first in range(1, len(words) - 1, 2)]

    body = []
    for name, surfaces in nodes.items():
        body.append(f"o {name}")
        for surface in surfaces:
            body.append(f"usemtl {surface.material}")
            body += [line for face in surface.faces for line in face_lines(face, surface.mapper)]
    head = ["# Part of flyover's light plane: metres, nose toward -Z, +Y up. Made by models/source.",
            f"mtllib {material_file}"]
    return "\n".join([*head, *tables["v"], *tables["vt"], *tables["vn"], *body, ""])
