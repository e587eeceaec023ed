"""The grade, LUTs and OpenColorIO, against formulas and against oiiotool."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from workshop import FRAME, Array, Workshop

BLENDER_CONFIG = Path("/usr/share/blender/datafiles/colormanagement/config.ocio")
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
CONFIG = """ocio_profile_version: 2
search_path: .
roles: {default: lin_rec709, scene_linear: lin_rec709}
displays:
  Monitor:
    - !<View> {name: Plain, colorspace: gamma}
    - !<View> {name: Film look, colorspace: film}
colorspaces:
  - !<ColorSpace> {name: lin_rec709}
  - !<ColorSpace> {name: gamma, from_scene_reference: !<ExponentTransform> {value: 2.2, direction: inverse}}
  - !<ColorSpace>
    name: wide
    to_scene_reference: !<MatrixTransform> {matrix: [1.6,-.5,-.1,0, -.1,1.2,-.1,0, 0,-.2,1.2,0, 0,0,0,1]}
  - !<ColorSpace>
    name: film
    from_scene_reference: !<GroupTransform>
      children:
        - !<ColorSpaceTransform> {src: lin_rec709, dst: wide}
        - !<LogAffineTransform> {base: 2, log_side_slope: 0.12, log_side_offset: 0.7, lin_side_offset: 0.02}
        - !<FileTransform> {src: warm look.cube, interpolation: tetrahedral}
"""
HIGH_VIEW = """version = 1
output = { size = [64, 36], fps = 10, duration = 4 }
[water]
[[camera.key]]
time = 0
position = [0, 12000, 0]
heading = 0
pitch = -60
"""


def cube_text() -> str:
    rows = [f"{r ** 0.8:.6f} {0.8 * g + 0.2 * r * b:.6f} {b * b:.6f}"
            for b, g, r in itertools.product(np.linspace(0, 1, 5), repeat=3)]
    return "\n".join(['TITLE "warm"', "# a comment", "LUT_3D_SIZE 5", *rows, ""])


@pytest.fixture
def light(shop: Workshop) -> Array:
    rgb = 0.18 * 2 ** np.random.default_rng(1).uniform(-5, 3, (24, 32, 3))
    shop.write_rgb("in.exr", rgb)
    shop.write("warm look.cube", cube_text())
    shop.write("config.ocio", CONFIG)
    return rgb


def linear(shop: Workshop, options: str, source: str = "in.exr") -> Array:
    shop.run(f"flyover tonemap {source} -o out.png --gamma 1 --png-bits 16 {options}")
    return shop.rgb("out.png")


def test_contrast_and_saturation_follow_their_formulas(shop: Workshop, light: Array) -> None:
    expected = np.clip(0.18 * (light / 0.18) ** 1.3, 0, 1)
    assert linear(shop, "--contrast 1.3") == pytest.approx(expected, abs=1e-4)
    grey = (light @ LUMINANCE)[..., None]
    for factor in (0, 1.5):
        expected = np.clip(grey + factor * (light - grey), 0, 1)
        assert linear(shop, f"--saturation {factor}") == pytest.approx(expected, abs=1e-4)


def test_white_balance_makes_its_own_light_white(shop: Workshop) -> None:
    # The CIE x and y of black bodies of 2856 K (illuminant A) and 6500 K.
    rgb_from_xyz = np.array([[3.241, -1.5374, -0.4986], [-0.9692, 1.876, 0.0416], [0.0556, -0.204, 1.057]])
    lamp, white = (rgb_from_xyz @ [x, y, 1 - x - y] for x, y in ((0.44757, 0.40745), (0.3135, 0.3237)))
    shop.write_rgb("in.exr", np.array([[lamp, [0.3, 0.3, 0.3]]]))
    balanced = linear(shop, "--white-balance 2856")[0]
    assert balanced[0] / balanced[0, 1] == pytest.approx(white / white[1], rel=0.01)
    warmed = linear(shop, "--white-balance 9000")[0, 1]
    assert warmed[0] > warmed[1] > warmed[2] and warmed @ LUMINANCE == pytest.approx(0.3, abs=1e-3)


def test_photo_clips_and_false_colour_shows_the_zones(shop: Workshop) -> None:
    stops = np.array([-7, -5, -2, 0, 1, 3, 3.6])
    shop.write_rgb("in.exr", np.repeat(0.18 * 2 ** stops, 3).reshape(1, -1, 3))
    photo = linear(shop, "--operator photo")[0, :, 0]
    assert np.all(np.diff(photo) > 0) and photo[-1] == 1 and photo[3] == pytest.approx(0.2, abs=0.02)
    purple, blue, grey, green, pink, yellow, red = linear(shop, "--operator false-color")[0]
    assert np.ptp(grey) == 0 and purple[1] == 0 and blue[2] == 1 and pink[0] == 1
    assert (green > 0).tolist() == [0, 1, 0] and yellow.tolist() == [1, 1, 0] and red.tolist() == [1, 0, 0]


def test_a_lut_matches_oiiotool_however_it_was_saved(shop: Workshop, light: Array) -> None:
    shop.write("Windows.CUBE", "\ufeff" + cube_text().replace("\n", "\r\n"))
    shop.run("""flyover tonemap in.exr -o ours.png --lut 'warm look.cube'
                flyover tonemap in.exr -o windows.png --lut Windows.CUBE
                oiiotool in.exr --clamp:min=0:max=1 --colorconvert linear sRGB -o srgb.exr
                oiiotool --colorconfig config.ocio srgb.exr \
                    --ociofiletransform 'warm look.cube' -d uint8 -o theirs.png""")
    assert shop.codes_apart("ours.png", "theirs.png") <= 1
    assert shop.same("ours.png", "windows.png")


@pytest.mark.parametrize("config, display, view, space, ours", [
    ("config.ocio", "Monitor", "Film look", "lin_rec709", ""),
    ("config.ocio", "Monitor", "Film look", "wide", "--input-space wide"),
    (BLENDER_CONFIG, "sRGB", "Filmic", "Linear", ""),
    (BLENDER_CONFIG, "sRGB", "Filmic", "Linear ACEScg", "--input-space 'Linear ACEScg'")])
def test_a_view_matches_oiiotool(shop: Workshop, light: Array, config: str, display: str, view: str,
                                 space: str, ours: str) -> None:
    if not (shop / config).exists():
        pytest.skip("Blender is not installed")
    shop.run(f"""flyover tonemap in.exr -o ours.png --ocio {config} --display {display} --view '{view}' {ours}
                 oiiotool --colorconfig ./{config} in.exr --ociodisplay:from='{space}' {display} '{view}' \
                     -d uint8 -o theirs.png""".replace(".//", "/"))
    assert shop.codes_apart("ours.png", "theirs.png") <= 1


def test_bad_grades_are_refused_with_the_cure(shop: Workshop, light: Array) -> None:
    shop.write("short.cube", cube_text()[:400])
    for options, phrase in {"--lut short.cube": "short.cube: is not a whole LUT",
                            "--lut none.cube": "none.cube",
                            "--ocio in.exr": "cannot be used", "--view Plain": "add --ocio",
                            "--ocio config.ocio --view Plian": "Plain", "--white-balance 65": "kelvin",
                            "--ocio config.ocio --display TV": "Monitor", "--contrast 0": "--contrast",
                            "--ocio config.ocio --input-space wyde": "wide"}.items():
        assert phrase in shop.refusal(f"flyover tonemap in.exr -o out.png {options}"), options
    assert not (shop / "out.png").exists()


@pytest.mark.parametrize("look", ["--dehaze 0.8 --white-balance 8000 --contrast 1.2 --saturation 0.7",
                                  "--lut 'warm look.cube'", "--ocio config.ocio --view 'Film look'"])
def test_render_tonemap_and_sweep_agree(shop: Workshop, light: Array, look: str) -> None:
    shop.write("scene.toml", HIGH_VIEW)
    shop.run(f"""flyover render scene.toml -o graded --frames 0 {look}
                 flyover render scene.toml -o plain --frames 0
                 flyover tonemap plain/{FRAME}.exr -o later.png {look}
                 flyover sweep scene.toml -o looks --frames 0 --ev 0,1 {look}
                 cd plain && flyover tonemap ../graded/{FRAME}.exr -o ../again.png""")
    for picture in ("later.png", "again.png", f"looks/ev=0/{FRAME}.png"):
        assert shop.same(f"graded/{FRAME}.png", picture), picture
    assert not shop.same(f"graded/{FRAME}.png", f"plain/{FRAME}.png")


def test_a_sweep_ranges_over_luts_and_views_and_notices_a_changed_lut(shop: Workshop, light: Array) -> None:
    sweep = "flyover sweep in.exr -o looks --ocio config.ocio --view 'Plain,Film look' " \
            "--lut './warm look.cube,none' --white-balance 5000:7000:2000"
    report = json.loads(shop.run(sweep + " --json"))
    assert len({(shop / "looks" / image["file"]).read_bytes() for image in report["images"]}) == 8
    assert report["images"][-4]["file"] == "view=Film look_lut=warm look_white_balance=5000/in.png"
    shop.write("warm look.cube", cube_text().replace("1.000000", "0.900000"))
    assert "warm look.cube" in shop.refusal(sweep + " --resume")


def test_dehaze_takes_out_only_the_air_and_glides(shop: Workshop) -> None:
    low = HIGH_VIEW.replace("12000", "30")
    shop.write("low.toml", low)
    shop.write("sky.toml", HIGH_VIEW.replace("-60", "60"))
    shop.write("climb.toml", low + "[[camera.key]]\ntime = 4\nposition = [0, 12000, 0]\n")
    for scene, most_codes in {"low": 6, "sky": 0}.items():
        shop.run(f"""flyover render {scene}.toml -o {scene} --frames 0
                     flyover tonemap {scene}/{FRAME}.exr -o clear.png --dehaze 1""")
        assert shop.codes_apart(f"{scene}/{FRAME}.png", "clear.png") <= most_codes
    shop.run("flyover render climb.toml -o climb --dehaze 1 --format exr")
    veils = [line.split("veil=")[1].split()[0].split(",")
             for line in shop.run("for f in climb/*.exr; do exrheader $f | grep veil=; done").splitlines()]
    red, green, blue, share = np.array(veils, float).T
    assert share[0] < 0.1 and share[-1] > 0.3 and blue[-1] > green[-1] > red[-1]
    assert np.abs(np.diff(share, 2)).max() < 0.01
