"""Kinds of image on which a plain metric gives the wrong verdict. Pillow and OpenImageIO write the files."""

import shutil
import struct
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin

from workshop import picture

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("case, line, code, words", [
    ("fireflies", "compare firefly_ref.exr firefly_test.exr", 1, "6 extreme pixels"),
    ("fireflies", "compare firefly_test.exr firefly_ref.exr --max-mean 1 --max-region 1", 1, "extreme"),
    ("fireflies", "compare firefly_ref.exr firefly_test.exr --max-outliers 6", 0, "PASS"),
    ("lfs-pointer", "test lfs/suite.toml --update", 1, "git lfs pull"),
    ("lfs-pointer", "test lfs/suite.toml --calibrate 4", 1, "git lfs pull"),
    ("noisy-passes", "compare passes_seed1.exr passes_seed2.exr --max-mean 0.1 --max-region 0.3 "
     "--channel-tolerance 0.5 --max-channel 0.05", 0, "PASS"),
    ("unread-format", "compare tiff/a tiff/b", 1, "FAIL x.tif: LDR-FLIP"),
    ("wide-gamut-fails", "compare edge_ref.exr edge_test.exr", 0, "PASS"),
    ("wide-gamut-passes", "compare cyan_ref.exr cyan_test.exr", 1, "differs as a whole"),
    ("exif", "compare a.jpg c.jpg", 1, "orientation is 1 in the reference and 3"),
    ("icc", "compare a.png b.png", 1, "note: the colour spaces differ"),
    ("hidden-rgb", "compare a.png b.png", 0, "PASS"),
    ("hidden-rgb", "compare a.png b.png --exact", 1, "not exactly equal"),
])
def test_known_cases(shop, case, line, code, words):
    shutil.copytree(CASES / case, shop.folder, dirs_exist_ok=True)
    assert words in shop.harness(line, code)
    for file in (CASES / case).rglob("*.png"):
        assert file.read_bytes() == (shop.folder / file.relative_to(CASES / case)).read_bytes()


@pytest.mark.parametrize("a, b, code", [((-0.02, 0.54, 0.51), (-0.1, 0.545, 0.51), 0),
                                        ((-0.5, 0.5, 0.5), (0.5, 0.5, 0.5), 1),
                                        ((-0.2, 0.5, 0.8), (-0.9, 0.5, 0.8), 1),
                                        ((-0.5, -0.5, -0.5), (-0.7, -0.5, -0.5), 1),
                                        ((-1e-5, 0, 0), (-2e-5, 0, 0), 0)])
def test_negative_light_is_dark_and_negative_data_still_counts(shop, a, b, code):
    for name, color in (("a.pfm", a), ("b.pfm", b)):
        shop.write(name, np.concatenate([np.full((12, 16, 3), 0.4), np.full((4, 16, 3), color)]))
    shop.harness("compare a.pfm b.pfm", code)


def test_a_highlight_that_moves_one_pixel_is_no_outlier(shop):
    for name, x in (("a.pfm", 10), ("b.pfm", 11), ("c.pfm", 20)):
        light = np.full((32, 32, 3), 0.3)
        light[9, x] = 500
        shop.write(name, light)
    shop.harness("compare a.pfm b.pfm --max-mean 1 --max-region 1")
    assert "2 extreme pixels" in shop.harness("compare a.pfm c.pfm --max-mean 1 --max-region 1", 1)


@pytest.mark.parametrize("options, name", [
    ("", "b.bmp"), ("--ch R,G,B,A=1", "b.bmp"), ("", "b.ppm"),
    ("--attrib pnm:binary 0", "b.ppm"), ("", "b.tif"), ("-d uint16 --tile 16 16", "b.tif"),
    ("--planarconfig separate --compression lzw", "b.tiff"), ("--attrib tiff:bigtiff 1", "b.tif"),
    ("--planarconfig separate --tile 32 16 --ch R,G,B,A=1", "b.tif")])
def test_other_formats_hold_the_same_codes(shop, options, name):
    shop.write("a.png", picture()[:29, :37])
    shop.run(f"oiiotool a.png {options} -o {name}")
    shop.harness(f"compare a.png {name} --exact")
    shop.write("cut-" + name, (shop / name).read_bytes()[:100])
    assert "damaged or truncated" in shop.harness(f"compare a.png cut-{name}", 2)


@pytest.mark.parametrize("mode, extension", [("P", "tif"), ("P", "bmp"), ("1", "tif"), ("1", "pbm"),
                                             ("1", "bmp"), ("L", "pgm"), ("L", "tif"), ("LA", "tif"),
                                             ("RGBA", "tif")])
def test_palettes_bits_grey_and_alpha(shop, mode, extension):
    image = Image.fromarray(np.dstack([picture(), picture(1)[..., 0]])[:29, :37])
    image = image.convert(mode) if "A" in mode else image.convert("RGB").convert(mode)
    image.save(shop / "a.png")
    image.save(shop / f"b.{extension}")
    shop.harness(f"compare a.png b.{extension} --exact")


def test_floats_are_light_in_pfm_and_tiff(shop):
    light = (picture() / 16).astype(np.float32)
    shop.write("a.pfm", light)
    shop.write("big.pfm", b"PF 48 32 1\n" + light[::-1].astype(">f4").tobytes())
    shop.write("grey.tif", light[..., 0])
    shop.write("grey.pfm", light[..., 0])
    shop.run("oiiotool a.pfm -o a.exr -d half --attrib tiff:half 1 -o half.tif")
    for pair in ("a.pfm big.pfm", "grey.pfm grey.tif", "a.exr half.tif"):
        assert shop.harness_json(f"compare {pair} --exact")["flip"]["hdr"]


def test_a_ppm_is_scaled_by_its_largest_value(shop):
    shop.write("a.ppm", "P3 # comment\n2 1\n15\n15 0 5  0 15 10\n")
    shop.write("b.png", np.uint8([[[255, 0, 85], [0, 255, 170]]]))
    shop.write("deep.ppm", b"P6 2 1 1020\n" + struct.pack(">6H", 1020, 0, 340, 0, 1020, 680))
    for name in ("a.ppm", "deep.ppm"):
        shop.harness(f"compare {name} b.png --max-abs 0")


def test_images_that_are_not_read_fail(shop):
    for side in "ab":
        shop.write(f"{side}/x.png", picture())
        shop.write(f"{side}/y.gif", picture())
    assert "does not read .gif" in shop.harness("compare a b", 1)
    shop.write("suite.toml", 'version = 1\n[[case]]\nname = "c"\ncommand = ["cp", "-rT", "a", "{out}"]')
    assert "does not read .gif" in shop.harness("test suite.toml --update", 1)
    page = Image.fromarray(picture())
    page.save(shop / "pages.tif", save_all=True, append_images=[page])
    assert "several pages" in shop.harness("compare pages.tif pages.tif", 2)


@pytest.mark.parametrize("orientation", range(2, 9))
def test_orientation_is_applied_as_pillow_applies_it(shop, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    shop.write("plain.png", picture())
    for name in ("a.png", "a.tif"):
        Image.fromarray(picture()).save(shop / name, exif=exif)
        shop.write("upright.png", np.asarray(ImageOps.exif_transpose(Image.open(shop / "a.png"))))
        shop.harness(f"compare upright.png {name} --exact")
        shop.harness(f"compare plain.png {name}", 1)


def test_gamma_profiles_aspect_and_animation_count(shop):
    def save(name, codes, chunk=None, **options):
        info = PngImagePlugin.PngInfo()
        if chunk:
            info.add(*chunk)
        Image.fromarray(codes).save(shop / name, pnginfo=info, **options)

    codes = picture()
    save("a.png", codes)
    save("linear.png", codes, (b"gAMA", struct.pack(">I", 100000)))
    save("usual.png", codes, (b"gAMA", struct.pack(">I", 45455)))
    save("shown.png", np.uint8(np.round(255 * (1.055 * (codes / 255) ** (1 / 2.4) - 0.055))))
    shop.harness("compare a.png usual.png --exact")
    assert "gamma 1" in shop.harness("compare a.png linear.png", 1)
    shop.harness("compare shown.png linear.png --max-abs 0.004")

    # sRGB's profile, with its red and blue exchanged.
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    save("bgr.png", codes[..., ::-1].copy(), icc_profile=swapped)
    shop.harness("compare a.png bgr.png --max-abs 0.004")
    for extension in ("png", "jpg", "tif"):
        save(f"plain.{extension}", codes)
        save(f"tagged.{extension}", codes, icc_profile=swapped)
        assert "ICC profile" in shop.harness(f"compare plain.{extension} tagged.{extension}", 1)

    save("wide.png", codes, dpi=(72, 144))
    assert "pixel aspect" in shop.harness("compare a.png wide.png", 1)
    save("moving.png", codes, save_all=True, append_images=[Image.fromarray(picture(1))])
    assert "later frames" in shop.harness("compare a.png moving.png", 1)


def test_a_budget_excuses_its_pixels_and_no_drift(shop):
    codes = picture()
    shop.write("a.png", codes)
    codes[4:8, 4:9] ^= 128
    shop.write("b.png", codes)
    plain = shop.harness_json("compare a.png b.png", 1)
    within = shop.harness_json("compare a.png b.png --max-pixels 20")
    assert within["differing_pixels"] == 20 and within["flip"] == plain["flip"]
    over = shop.harness("compare a.png b.png --max-pixels 19", 1)
    assert "20 pixels differ, above the budget of 19" in over
    shop.write("drift.png", picture() + 12)
    drift = "compare a.png drift.png --max-pixels 20"
    assert shop.harness_json(drift, 1)["differing_pixels"] == 0
    assert shop.harness_json(drift + " --exact", 1)["differing_pixels"] == 32 * 48


def test_shifted_antialiasing_is_overlooked_and_a_missing_line_is_not(shop):
    def draw(name, shift, line=True):
        image = Image.linear_gradient("L").resize((512, 512)).point(lambda code: code // 4).convert("RGB")
        ImageDraw.Draw(image).ellipse([90 + shift, 100, 400 + shift, 380], fill=(250, 240, 200))
        if line:
            ImageDraw.Draw(image).rectangle([100, 448, 300, 455], fill="white")
        image.reduce(8).save(shop / name)

    draw("a.png", 0)
    draw("b.png", 3)
    draw("c.png", 3, line=False)
    draw("d.png", 24)
    shop.harness("compare a.png b.png --max-pixels 0", 1)
    shop.harness("compare a.png b.png --max-pixels 0 --ignore-antialiasing")
    for changed in ("c.png", "d.png"):
        shop.harness(f"compare a.png {changed} --ignore-antialiasing", 1)


def test_compare_writes_reports(shop):
    for name, seed in (("a/x", 0), ("b/x", 0), ("a/sub/y", 0), ("b/sub/y", 1), ("b/z", 0)):
        shop.write(name + ".png", picture(seed))
    shop.harness("compare a b --report report --junit junit.xml", 1)
    cases = xml.parse(shop / "junit.xml").iter("testcase")
    assert {case.get("name"): len(case) for case in cases} == {"x.png": 0, "sub/y.png": 1, "z.png": 1}
    shop.accept_as_report_says()
    shop.harness("compare a/sub b/sub --exact")
    assert "choose another name" in shop.harness("compare a b --report b/report", 2)


def test_git_shows_changed_added_deleted_and_renamed_images(shop, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for seed, name in enumerate(("-changed.png", "deleted.png", "old name.png", "broken.png")):
        shop.write("repo/" + name, picture(seed))
    shop.write("repo/.gitattributes", "*.png diff=flyover\n")
    shop.run("""cd repo && git init -q && git add . && git -c user.name=a -c user.email=a commit -qm a &&
        git config diff.flyover.command 'flyover-compare compare --report ../report --' &&
        git config difftool.flyover.cmd 'flyover-compare compare -- "$LOCAL" "$REMOTE"' &&
        git rm -q deleted.png && git mv 'old name.png' 'new name.png'""")
    shop.write("repo/-changed.png", picture(8))
    shop.write("repo/added.png", picture(9))
    shop.write("repo/broken.png", "version https://git-lfs.github.com/spec/v1")
    for command in ("git add . && git diff", "git config --unset diff.flyover.command && "
                    "git difftool -y -t flyover"):
        shown = shop.run(f"cd repo && {command} --cached 2>&1")
        for words in ("FAIL -changed.png: LDR-FLIP", "was added; it is 48x32", "was deleted",
                      "name.png: equal", "Git LFS pointer"):
            assert words in shown
    assert len(shop.harness_json("test --join report", 1)["cases"]) == 4


def test_the_program_loads_none_of_the_renderers_libraries(shop):
    libraries = subprocess.check_output(["ldd", shop.build / "flyover-compare"], text=True)
    assert not any(name in libraries for name in ("GL", "gdal", "assimp", "libav"))


@pytest.mark.parametrize("space, code", [("lin_rec709_scene", 0), ("srgb_rec709_scene", 1),
                                         ("lin_ap1_scene", 1), ("ocio:acescct_ap1_scene", 1)])
def test_an_exrs_colour_space_counts(shop, space, code):
    shop.write("a.pfm", picture() / 255)
    shop.run(f"oiiotool a.pfm -o a.exr --sattrib colorInteropID {space} -o b.exr")
    shop.harness("compare a.exr b.exr", code)
