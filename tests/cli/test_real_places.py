"""Real maps, seen straight down, against GDAL's rasterising of the same files."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from workshop import FRAME, Array, Workshop

DATA = Path(__file__).resolve().parents[3] / "shared/data"
pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the real data in ../shared is absent")

WATER, FOREST, PAVED, BUILDING = 2, 3, 7, 8
EYE_M = 20_000
SIDE_PX = 900
PLACES = {
    "vaduz": ("place/liechtenstein/dem.tif", "place/liechtenstein/liechtenstein.osm.pbf", 47.137, 9.5185),
    "monaco": ("dem/N43E007.hgt", "place/monaco/monaco.osm.pbf", 43.736, 7.4235),
    "andorra": ("dem/N42E001.hgt", "place/andorra/andorra.osm.pbf", 42.512, 1.549),
    "zurich": ("place/zurich/dem.tif", "place/zurich/zurich_centre.osm.pbf", 47.3779, 8.5402),
}
OPEN = "(other_tags IS NULL OR other_tags NOT LIKE '%tunnel%' AND other_tags NOT LIKE '%covered%')"
MAIN_ROADS = "highway IN ('motorway', 'trunk', 'primary', 'secondary'"
WET = "(\"natural\" = 'water' OR other_tags LIKE '%riverbank%')"


@dataclass
class Survey:
    """A picture from far above, with the place on the ground of each pixel."""

    shop: Workshop
    latitude: float
    longitude: float
    pixel_m: float

    def render(self, tables: str) -> None:
        self.shop.write("scene.toml", f"""version = 1
output = {{ size = [{SIDE_PX}, {SIDE_PX}], exr = "float" }}
world = {{ latitude = {self.latitude}, longitude = {self.longitude} }}
camera.fov = {math.degrees(2 * math.atan(SIDE_PX * self.pixel_m / 2 / EYE_M))}
camera.key = [{{ time = 0, position = [0, {EYE_M}, 0], heading = 0, pitch = -90 }}]
{tables}""")
        self.shop.run("flyover render scene.toml -o out --force --format exr --aov class,depth")
        channels = self.shop.channels(f"out/{FRAME}.exr")
        self.classes, depth = channels["class"], channels["Z"]
        self.south, self.east = (np.mgrid[:SIDE_PX, :SIDE_PX] + 0.5 -
                                 SIDE_PX / 2) * self.pixel_m * depth / EYE_M
        self.heights = EYE_M - depth + (self.south ** 2 + self.east ** 2) / (2 * 6371e3)
        self.reach_m = SIDE_PX * self.pixel_m / 2
        self.projection = f"'+proj=aeqd +lat_0={self.latitude} +lon_0={self.longitude} +R=6371000'"

    def render_place(self, place: str, more: str = "") -> None:
        dem, extract = PLACES[place][:2]
        self.render(f"[terrain]\nfile = '{DATA / dem}'\n[water]\n[map]\nfile = '{DATA / extract}'\n{more}")
        self.shop.run(f"rm -f map.gpkg; ogr2ogr map.gpkg {DATA / extract} lines multipolygons -skipfailures "
                      f"-spat {self.longitude - 0.02} {self.latitude - 0.02} {self.longitude + 0.02} "
                      f"{self.latitude + 0.02} -t_srs {self.projection}")

    def burnt(self, command: str) -> Array:
        """What a GDAL program writes on a grid of half pixels, at each pixel."""
        cell_m = self.pixel_m / 2
        self.shop.run(f"{command} -q -of ENVI -ot Float32 -tr {cell_m} {cell_m} "
                      f"-te -{self.reach_m} -{self.reach_m} {self.reach_m} {self.reach_m} burnt.raw")
        grid = np.fromfile(self.shop / "burnt.raw", np.float32).reshape(2 * SIDE_PX, 2 * SIDE_PX)
        self.shop.run("rm burnt.*")
        return grid[tuple(((axis + self.reach_m) / cell_m).astype(int).clip(0, 2 * SIDE_PX - 1)
                          for axis in (self.south, self.east))]

    def mapped(self, layer: str, where: str, shape: str = "geom", value: str = "1") -> Array:
        self.shop.write("query.sql", f"SELECT {shape} AS geom, {value} AS value FROM {layer} WHERE {where}")
        return self.burnt('gdal_rasterize -a value -dialect sqlite -sql "$(cat query.sql)" map.gpkg')

    def lines(self, where: str) -> list[tuple[Array, Array]]:
        """Points every few metres along each way, east and south, with the directions to their right."""
        self.shop.write("query.sql", f"SELECT geom FROM lines WHERE {where}")
        features = json.loads(
            self.shop.run("ogr2ogr -f GeoJSON /vsistdout/ map.gpkg -segmentize 8 -sql @query.sql"))
        found = []
        for feature in features["features"]:
            points = np.array(feature["geometry"]["coordinates"]) * [1, -1]
            steps = np.diff(points, axis=0)
            middles = points[:-1] + steps / 2
            inside = np.abs(middles).max(axis=1) < 0.85 * self.reach_m
            found.append((middles[inside], (steps[:, ::-1] * [-1, 1] / np.hypot(*steps.T)[:, None])[inside]))
        return found

    def at(self, values: Array, points: Array) -> Array:
        pixels = points / self.pixel_m
        for _ in range(4):
            column, row = (pixels + SIDE_PX / 2).astype(int).T
            pixels = points / self.pixel_m * EYE_M / (EYE_M - self.heights[row, column])[:, None]
        return values[row, column]


def share(where: Array, holds: Array, what: str) -> float:
    assert where.sum() > 300, what
    print(f"{what}: {holds[where].mean():.3f}")
    return float(holds[where].mean())


@pytest.mark.parametrize("place", ["vaduz", "monaco", "andorra"])
def test_roads_water_and_woods_are_where_gdal_has_them(shop: Workshop, place: str) -> None:
    survey = Survey(shop, *PLACES[place][2:], pixel_m=2)
    survey.render_place(place)
    classes = survey.classes
    roads = survey.mapped("lines", f"{MAIN_ROADS}, 'tertiary', 'unclassified', 'residential') AND {OPEN}") > 0
    assert share(roads, classes == PAVED, "roads") > 0.9
    water = survey.mapped("multipolygons", f"{WET} AND {OPEN}") > 0
    woods = survey.mapped("multipolygons", "landuse = 'forest' OR \"natural\" = 'wood'") > 0
    dry = (survey.mapped("multipolygons", "landuse IS NOT NULL OR building IS NOT NULL") > 0) & ~water
    assert share(dry, classes == WATER, "dry land") < 0.02
    if place == "monaco":
        points, rights = map(np.vstack, zip(*survey.lines("other_tags LIKE '%coastline%'")))
        offshore, ashore = (survey.at(classes, points + rights * side) == WATER for side in (40, -5))
        assert share(offshore | True, offshore, "sea") > 0.75 and share(ashore | True, ashore, "shore") < 0.1
    else:
        assert share(woods, classes == FOREST, "woods") > 0.85
    if place == "vaduz":
        assert share(water, classes == WATER, "water") > 0.9
        points, rights = max(survey.lines("name = 'Rhein'"), key=lambda line: len(line[0]))
        left, middle, right = (survey.at(survey.heights, points + rights * side) for side in (-25, 0, 25))
        wet = np.all([survey.at(classes, points + rights * side) == WATER for side in (-25, 0, 25)], axis=0)
        rise_m = (middle[wet] - np.minimum.accumulate(middle[wet])).max()
        print(f"the Rhine rises {rise_m:.2f} m and leans {np.abs(left - right)[wet].max():.2f} m")
        assert wet.sum() > 50 and rise_m < 0.5 and np.abs(left - right)[wet].max() < 0.5


def test_mountain_roads_are_level_across(shop: Workshop) -> None:
    survey = Survey(shop, 42.512, 1.549, pixel_m=2)
    survey.render_place("andorra", "traffic = false")
    ways = survey.lines(
        f"{MAIN_ROADS}) AND {OPEN} AND (other_tags IS NULL OR other_tags NOT LIKE '%bridge%')")
    points, rights = map(np.vstack, zip(*ways))
    others = np.vstack(
        [way[0] for way in survey.lines(f"highway NOT IN ('path', 'footway', 'steps') AND {OPEN}")])
    # Near a junction or a bridge, another way lies to one side.
    offsets = others[None] - points[:, None]
    aside = np.abs((offsets * rights[:, None]).sum(axis=2))
    away = ~((np.linalg.norm(offsets, axis=2) < 10) & (aside > 2.5)).any(axis=1)
    lean = np.abs(
        survey.at(survey.heights, points + 2.5 * rights) -
        survey.at(survey.heights, points - 2.5 * rights)) / 5
    assert share(away, lean < 0.1, "level") > 0.95


@pytest.mark.parametrize("place", ["vaduz", "monaco", "zurich"])
def test_buildings_stand_on_their_footprints(shop: Workshop, place: str) -> None:
    survey = Survey(shop, *PLACES[place][2:], pixel_m=1)
    survey.render_place(place)
    built = "building != 'no' AND (other_tags IS NULL OR other_tags NOT LIKE '%underground%')"
    assert share(survey.mapped("multipolygons", built) > 0, survey.classes == BUILDING, "footprints") > 0.9
    beyond = survey.mapped("multipolygons", "building IS NOT NULL", "ST_Buffer(geom, 1.5)") == 0
    assert share(beyond, survey.classes == BUILDING, "ground") < 0.03


def test_buildings_have_their_tagged_heights(shop: Workshop) -> None:
    survey = Survey(shop, 43.7405, 7.4275, pixel_m=2.5)
    survey.render_place("monaco")
    height = "CAST(substr(other_tags, instr(other_tags, '\"height\"=>') + 11) AS REAL)"
    plain = "building IS NOT NULL AND other_tags LIKE '%\"height\"%' AND other_tags NOT LIKE '%roof%'"
    tagged, numbers = (survey.mapped("multipolygons", plain, value=value)
                       for value in (height, "CAST(osm_way_id AS INTEGER) % 1000000"))
    roofs = survey.heights
    survey.render_place("monaco", "buildings = false")
    errors = np.array([np.median((roofs - survey.heights - tagged)[numbers == number])
                       for number in np.unique(numbers)[1:]])
    print(f"heights: {(np.abs(errors) < 2).mean():.3f} of {errors.size}", errors.round(1))
    assert errors.size > 5 and (np.abs(errors) < 2).mean() >= 0.9


def test_corines_forest_is_forest(shop: Workshop) -> None:
    folder = DATA / "place/lanjaron"
    survey = Survey(shop, 36.95, -3.47, pixel_m=8)
    survey.render(f"[terrain]\nfile = '{folder}/dem.tif'\nland_cover = '{folder}/corine.tif'")
    codes = survey.burnt(f"gdalwarp -t_srs {survey.projection} {folder}/corine.tif")
    assert share(np.isin(codes, (311, 312, 313)), survey.classes == FOREST, "forest") > 0.8
    assert share(np.isin(codes, (321, 322, 323, 333)), survey.classes == FOREST, "scrub") < 0.1


def test_a_cut_extract_floods_no_building(shop: Workshop) -> None:
    survey = Survey(shop, 60.1716, 24.9443, pixel_m=2)
    survey.render(
        f"[terrain]\nsource = 'flat'\nheight = 3\n[water]\n[map]\n"
        f"file = '{DATA}/place/helsinki/helsinki.osm.pbf'"
    )
    assert 0.005 < (survey.classes == WATER).mean() < 0.06 and (survey.classes == BUILDING).mean() > 0.12
