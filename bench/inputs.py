"""The land, sky and camera that both renderers are given."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
from osgeo import gdal, osr

Floats = npt.NDArray[np.float64]

gdal.UseExceptions()

FPS = 30
FOV_DEG = 45
PITCH_DEG = -12
SPEED_M_S = 100
CLEARANCE_M = 500


def ridged_noise(rows: int, columns: int, seed: int) -> Floats:
    """Mountain-like heights from 0 to 1."""
    random = np.random.default_rng(seed)
    frequency = np.hypot(np.fft.fftfreq(rows, 1.0)[:, None], np.fft.rfftfreq(columns, 1.0))
    total = np.zeros((rows, columns))
    for wavelength_px in (512, 256, 128, 64, 32, 16, 8):
        spectrum = np.fft.rfft2(random.normal(size=total.shape)) * np.exp(-((frequency * wavelength_px) ** 2))
        octave = np.fft.irfft2(spectrum, total.shape)
        total -= np.abs(octave - octave.mean()) / octave.std() * wavelength_px
    return np.asarray((total - total.min()) / np.ptp(total))


def make_dem(file: Path) -> Path:
    """36 by 19 km of mountains at 30 m."""
    dataset = gdal.GetDriverByName("GTiff").Create(str(file), 1200, 640, 1, gdal.GDT_Float32)
    dataset.SetProjection("EPSG:32611")
    dataset.SetGeoTransform((376_000, 30, 0, 3_808_000, 0, -30))
    dataset.GetRasterBand(1).WriteArray(300 + 2000 * ridged_noise(640, 1200, seed=1))
    dataset.FlushCache()
    return file


def make_huge_dem(file: Path) -> Path:
    """20,000 by 20,000 heights at 10 m: 800 MB in plain strips, with no overviews to help."""
    side, band_rows = 20_000, 1000
    band = np.tile(300 + 1200 * ridged_noise(band_rows, 2000, seed=4), (1, side // 2000)).astype(np.int16)
    dataset = gdal.GetDriverByName("GTiff").Create(str(file), side, side, 1, gdal.GDT_Int16)
    dataset.SetProjection("EPSG:32632")
    dataset.SetGeoTransform((400_000, 10, 0, 5_200_000, 0, -10))
    for row in range(0, side, band_rows):
        dataset.GetRasterBand(1).WriteArray(band, 0, row)
        dataset.FlushCache()
    return file


def make_sky_map(file: Path) -> Path:
    """A 1024x512 Radiance panorama: a clear sky, and a sun 40 degrees up in the south-east."""
    height_sine = np.sin(np.linspace(math.pi / 2, -math.pi / 2, 512))[:, None, None]
    haze = np.exp(-4 * np.abs(height_sine))
    light = np.tile((1 - haze) * np.array([0.12, 0.25, 0.6]) + haze * np.array([0.6, 0.7, 0.8]), (1, 1024, 1))
    light[141:143, 639:641] = (36_000, 34_000, 30_000)
    exponent = np.floor(np.log2(light.max(axis=2, keepdims=True))) + 1
    rgbe = np.concatenate([light * 256 / 2**exponent, exponent + 128], axis=2).astype(np.uint8)
    file.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 512 +X 1024\n" + rgbe.tobytes())
    return file


@dataclass(frozen=True)
class Shot:
    """An eastward flight over the middle of a DEM."""

    dem: Path
    sky_map: Path
    latitude: float
    longitude: float
    # Every sample as east, north and up from the DEM's centre, in metres.
    points_m: Floats
    start_east_m: float
    altitude_m: float

    def scene_text(self, sky_keys: str) -> str:
        keys = "".join(
            f"[[camera.key]]\ntime = {time_s}\nheading = 90\npitch = {PITCH_DEG}\n"
            f"position = [{self.start_east_m + SPEED_M_S * time_s}, {self.altitude_m}, 0]\n"
            for time_s in (0, 10)
        )
        return (
            f"version = 1\n[output]\nfps = {FPS}\n"
            f"[world]\nlatitude = {self.latitude}\nlongitude = {self.longitude}\n[sky]\n{sky_keys}\n"
            f"[terrain]\nfile = {toml_string(self.dem)}\n[camera]\nfov = {FOV_DEG}\n{keys}"
        )


def toml_string(path: Path) -> str:
    return json.dumps(str(path.resolve()), ensure_ascii=False)


def plan_shot(dem: Path, sky_map: Path) -> Shot:
    dataset = gdal.Open(str(dem))
    band = dataset.GetRasterBand(1)
    heights = band.ReadAsArray().astype(np.float64)
    valid = (band.GetMaskBand().ReadAsArray() > 0) & np.isfinite(heights)
    heights[~valid] = heights[valid].min()
    rows, columns = heights.shape

    def place(column: float, row: float, projection: str) -> Floats:
        # A grid that names no projection is in degrees.
        systems = [osr.SpatialReference(), osr.SpatialReference()]
        for system, definition in zip(systems, (dataset.GetProjection() or "EPSG:4326", projection)):
            system.SetFromUserInput(definition)
            system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
        source = gdal.ApplyGeoTransform(dataset.GetGeoTransform(), columns / 2 + column, rows / 2 + row)
        return np.array(osr.CoordinateTransformation(*systems).TransformPoint(*source)[:2])

    longitude, latitude = place(0, 0, "EPSG:4326")
    local = f"+proj=aeqd +lat_0={latitude} +lon_0={longitude} +R=6371000"
    row, column = np.mgrid[:rows, :columns]
    plan_m = (column[..., None] - (columns - 1) / 2) * place(1, 0, local)
    plan_m += (row[..., None] - (rows - 1) / 2) * place(0, 1, local)

    start_east_m = 0.7 * plan_m[..., 0].min()
    distance_m = np.hypot(plan_m[..., 0] - start_east_m, plan_m[..., 1])
    altitude_m = heights[distance_m <= distance_m.min() + 2000].max() + CLEARANCE_M
    return Shot(dem, sky_map, latitude, longitude, np.dstack([plan_m, heights]), start_east_m, altitude_m)
