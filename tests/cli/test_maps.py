"""What the commands make of a map."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from workshop import FRAME, Workshop

SCENES = Path(__file__).resolve().parents[2] / "scenes"
RENDER = "flyover render harbour.toml --frames 0 --size 320x180 --format png --set tone.dither=false"


@pytest.fixture
def harbour(shop: Workshop) -> Workshop:
    for name in ("harbour.toml", "harbour.geojson"):
        shutil.copy(SCENES / name, shop.folder)
    return shop


def test_check_counts_the_map_and_warns_when_it_misses_the_flight(harbour: Workshop) -> None:
    tags = [one["properties"] for one in json.loads((SCENES / "harbour.geojson").read_text())["features"]]
    report = json.loads(harbour.run("flyover check harbour.toml --frames 0 --json"))
    counts = {name: sum(key in one for one in tags)
              for name, key in (("buildings", "building"), ("roads", "highway"), ("waterways", "waterway"))}
    assert report["map"] == {**counts, "left_out": 0} and report["warnings"] == []
    away = json.loads(harbour.run("flyover check harbour.toml --frames 0 --json --set world.latitude=48"))
    assert any("misses the flight" in warning for warning in away["warnings"])


def test_a_geopackage_in_another_projection_gives_the_same_picture(harbour: Workshop) -> None:
    harbour.run(f"ogr2ogr -t_srs EPSG:2154 harbour.gpkg harbour.geojson; {RENDER} -o a; "
                f"{RENDER} -o b --set map.file=harbour.gpkg")
    assert harbour.mean_flip(f"a/{FRAME}.png", f"b/{FRAME}.png") < 0.003


def test_frames_carry_the_credit_and_on_request_the_names(harbour: Workshop) -> None:
    harbour.run(f"{RENDER} -o bare; sed -i /^credit/d harbour.toml; {RENDER} -o credited; "
                f"{RENDER} -o named --set map.labels=place")
    bare, credited, named = (harbour.rgb(f"{name}/{FRAME}.png") for name in ("bare", "credited", "named"))
    rows, columns = np.nonzero((bare != credited).any(axis=2))
    assert rows.min() > 160 and columns.min() > 200
    rows, columns = np.nonzero((named != credited).any(axis=2))
    assert 100 < rows.mean() < 125 and abs(columns.mean() - 150) < 15


def test_init_tours_the_town_of_a_map_alone(harbour: Workshop) -> None:
    harbour.run("flyover init --map harbour.geojson -o town.toml; "
                "flyover render town.toml -o out --frames 600 --size 160x90 --aov class")
    assert (harbour.channels("out/frame_000600.exr")["class"] == 8).sum() > 50


def test_a_map_whose_coordinates_are_text_is_counted_and_warned_of(harbour: Workshop) -> None:
    tree = {"type": "Feature", "properties": {"natural": "tree"},
            "geometry": {"type": "Point", "coordinates": ["5", "47"]}}
    collection = {"type": "FeatureCollection", "features": [tree]}
    (harbour / "harbour.geojson").write_text(json.dumps(collection))
    said = harbour.run("flyover check harbour.toml --frames 0 2>&1")
    assert "1 left out" in said and "coordinates are numbers" in said
