"""Cameras out to other programs, and in from them."""

import csv
import json
import random
import shutil

import numpy as np
import pytest

from workshop import Array, Workshop

# It is far from the origin, passes straight down, crosses north, rolls and zooms.
SCENE = """version = 1
output = { size = [160, 90], fps = 24, first_number = 1001 }
sky.model = "gradient"
camera.key = [{ time = 0, position = [60000, 3000, -40000], heading = 340, pitch = -20, roll = 30 },
              { time = 0.25, position = [60050, 3020, -40100], heading = 20, pitch = -90, roll = 0 },
              { time = 0.5, position = [60150, 3000, -40150], heading = 100, pitch = 9, roll = -5, fov = 30 }]
"""
IMPORT = 'version = 1\noutput.fps = 24\ncamera.file = "{}"\n'
IN_BLENDER = """
import bpy, json, os
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps, scene.render.resolution_x, scene.render.resolution_y = 24, 160, 90
bpy.ops.import_scene.gltf(filepath="camera.gltf")
camera = next(thing for thing in scene.objects if thing.type == "CAMERA")
scene.frame_set(1003)
seen = [world_to_camera_view(scene, camera, Vector((x, -z, y))) for x, y, z in json.load(open("points.json"))]
json.dump([[160 * place.x, 90 * (1 - place.y)] for place in seen], open("seen.json", "w"))
bpy.ops.export_scene.gltf(filepath="from blender.glb", export_cameras=True)
bpy.ops.export_scene.gltf(filepath=os.path.abspath("from blender.gltf"), export_cameras=True,
                          export_format="GLTF_SEPARATE")
"""
IN_AFTER_EFFECTS = """
const keys = {};
const property = (name) => ({ property, setValuesAtTimes: (times, values) => (keys[name] = values) });
const comp = { layers: { addCamera: () => ({ property }) }, openInViewer() {} };
const app = { beginUndoGroup() {}, endUndoGroup() {}, project: { items: { addComp: () => comp } } };
const AutoOrientType = {};
eval(require("fs").readFileSync("camera.jsx", "utf8"));
console.log(JSON.stringify(keys));
"""


def turn(axis: int, degrees: float) -> Array:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.roll([[1, 0, 0], [0, cosine, -sine], [0, sine, cosine]], (axis, axis), (0, 1))


def poses(shop: Workshop, scene: str) -> Array:
    """For each frame: the position, the axes and the field of view."""
    shop.run(f"flyover export {scene} -o poses.chan")
    return np.array([[*row[1:4], *(turn(1, row[5]) @ turn(0, row[4]) @ turn(2, row[6])).ravel(), row[7]]
                     for row in np.loadtxt(shop / "poses.chan", ndmin=2)])


def assert_same_poses(first: Array, second: Array) -> None:
    assert first[:, :3] == pytest.approx(second[:, :3], abs=0.05)
    assert first[:, 3:] == pytest.approx(second[:, 3:], abs=2e-3)


def test_every_format_holds_the_exrs_camera(shop: Workshop) -> None:
    shop.write("scene.toml", SCENE)
    shop.write("host.js", IN_AFTER_EFFECTS)
    shop.run("""flyover render scene.toml -o out --frames 2,6,11
                flyover export scene.toml -o camera.jsx && flyover export scene.toml -o camera.csv""")
    chan = poses(shop, "scene.toml")
    keys = json.loads(shop.run("node host.js"))
    rows = list(csv.DictReader((shop / "camera.csv").read_text().splitlines()))
    assert [row["frame"] for row in rows] == [str(number) for number in range(1001, 1013)]
    assert [float(rows[0][name]) for name in ("scene_x", "alt", "heading", "roll")] == \
        pytest.approx([60000, 3000, 340, 30])
    flip = np.diag([1, -1, -1])
    for frame in (2, 6, 11):
        camera = np.linalg.inv(shop.matrix(f"out/frame_{1001 + frame:06}.exr", "worldToCamera"))
        axes = camera[:3, :3] * [1, 1, -1]
        assert chan[frame, :3] == pytest.approx(camera[:3, 3], abs=0.2)
        assert chan[frame, 3:12] == pytest.approx(axes.ravel(), abs=1e-5)
        x, y, z = keys["ADBE Orientation"][frame]
        assert flip @ turn(0, x) @ turn(1, y) @ turn(2, z) @ flip == pytest.approx(axes, abs=1e-5)
        assert flip @ keys["ADBE Position"][frame] == pytest.approx(chan[frame, :3])
        assert keys["ADBE Camera Zoom"][frame] == pytest.approx(45 / np.tan(np.radians(chan[frame, 12] / 2)))


@pytest.mark.parametrize("name", ["camera.chan", "camera.gltf"])
def test_export_and_then_import_gives_the_same_poses(shop: Workshop, name: str) -> None:
    shop.write("scene.toml", SCENE)
    shop.write("again.toml", IMPORT.format(name))
    shop.run(f"flyover export scene.toml -o {name}")
    assert_same_poses(poses(shop, "again.toml"), poses(shop, "scene.toml"))
    assert name in shop.refusal(f"flyover export again.toml -o {name}")


@pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")
def test_blender_sees_marks_where_flyover_drew_them_and_gives_the_camera_back(shop: Workshop) -> None:
    marks = np.array([[59700, 2400, -40900], [60200, 2300, -40600], [59900, 2000, -40700]], float)
    shop.write("mark.obj", "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n" + "".join(
        f"f {x} {y} {z}\n" for x in (1, 2) for y in (3, 4) for z in (5, 6)))
    shop.write("scene.toml", SCENE.replace(", fov = 30", "") + "".join(
        f'[[object]]\nmodel = "mark.obj"\nscale = 30\nposition = {mark.tolist()}\n' for mark in marks))
    # From scene coordinates to the Cartesian frame.
    radius = 6371e3
    out = np.hypot(marks[:, 0], marks[:, 2])[:, None]
    up = marks * [1, 0, 1] / out * np.sin(out / radius) + np.cos(out / radius) * [0, 1, 0]
    shop.write("points.json", json.dumps((up * (radius + marks[:, 1:2]) - [0, radius, 0]).tolist()))
    shop.write("trial.py", IN_BLENDER)
    shop.run("""flyover render scene.toml -o out --frames 2 --aov id
                flyover export scene.toml -o camera.gltf
                blender --background --factory-startup --python-exit-code 1 --python trial.py""")
    ids = shop.channels("out/frame_001003.exr")["id"]
    drawn = np.array([np.argwhere(ids == 5 + mark).mean(axis=0)[::-1] + 0.5 for mark in range(3)])
    assert np.abs(drawn - json.loads((shop / "seen.json").read_text())).max() < 1
    for name in ("from blender.glb", "from blender.gltf"):
        shop.write("again.toml", IMPORT.format(name))
        assert_same_poses(poses(shop, "again.toml"), poses(shop, "scene.toml"))


def test_a_chan_file_is_read_as_people_save_it(shop: Workshop) -> None:
    shop.write("again.toml", IMPORT.format("a.chan") + "camera.fov = 30")
    shop.write("a.chan", "\ufeff# no field of view\r\n1.0\t0 100 0  0 0 0\r\n\r\n3 0 1e2 -20 0 90 0")
    halfway = poses(shop, "again.toml")[1]
    assert halfway == pytest.approx([0, 100, -10, *turn(1, 45).ravel(), 30], abs=1e-5)
    for text, phrase in {"": "no frames", "1 0 1,5 0 0 0 0": "a.chan:1: '1,5'",
                         "1 0 0 0": "a.chan:1: give a frame",
                         "2 0 9 0 0 0 0\n1 0 9 0 0 0 0": "a.chan:2: give each line a later",
                         "1 0 9 0 0 0 0 0": "field of view", "1 0 9e9 0 0 0 0": "in metres"}.items():
        shop.write("a.chan", text)
        assert phrase in shop.refusal("flyover check again.toml"), text
    assert ".jsx" in shop.refusal("flyover export again.toml -o camera.fbx")


def test_a_damaged_gltf_camera_is_refused_or_flown(shop: Workshop) -> None:
    shop.write("scene.toml", SCENE)
    shop.write("again.toml", IMPORT.format("a.gltf"))
    shop.run("flyover export scene.toml -o camera.gltf")
    lines = (shop / "camera.gltf").read_text().splitlines()
    values = [index for index, line in enumerate(lines) if line.rstrip(",")[-1] not in "[]{}" and ":" in line]
    chance = random.Random(1)
    for index in values:
        value = chance.choice(["-1", "4e9", "null", '"x"', "[]", "0", "7"]) + "," * lines[index].endswith(",")
        damaged = lines[index].split(":")[0] + ":" + value
        shop.write("a.gltf", "\n".join([*lines[:index], damaged, *lines[index + 1:]]))
        assert shop.attempt("flyover export again.toml -o a.csv").returncode in (0, 2), lines[index]
