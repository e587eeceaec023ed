"""The Python module and its pytest fixture. tests/package tries them installed, with the C++ library."""

import math
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import flyover
from workshop import picture

ORACLES = Path(__file__).parent.parent / "compare/oracles"
PYTEST = f"{sys.executable} -B -m pytest -q -p no:cacheprovider"


def test_arrays_and_files_give_nvidias_figure():
    files = [ORACLES / f"missing_tree.{side}.png" for side in ("ref", "test")]
    arrays = [np.asarray(Image.open(file)) for file in files]
    deep = [(array * np.uint16(257)).astype(">u2") for array in arrays]
    for pair in (files, arrays, deep, (str(files[0]), np.asfortranarray(arrays[1]))):
        verdict = flyover.compare(*pair)
        assert not verdict and not verdict.passed and "a region differs" in verdict.reasons[0]
        assert verdict.flip_mean == pytest.approx(0.003542, abs=1e-5) == verdict.error_map.mean()
        assert verdict.heat_map.shape == arrays[0].shape
    assert flyover.compare(*arrays, max_region=np.float32(1), max_mean=0.02, exact=False).passed


def test_floats_are_light_and_mistakes_raise():
    light = np.linspace(0, 50, 400).reshape(20, 20)
    assert flyover.compare(light, light * 1.5).figures["flip"]["hdr"]
    assert not flyover.compare(light, np.where(light > 49, np.nan, light))
    other_size = flyover.compare(light, light[1:])
    assert math.isnan(other_size.flip_mean) and other_size.heat_map is None
    for test, limits, words in ((light, {"max_meen": 1}, "did you mean 'max_mean'"), (light[:0], {}, "20x0"),
                                ("absent.png", {}, "no such"), (np.zeros((3, 20, 20)), {}, "1 to 4")):
        with pytest.raises(ValueError, match=words):
            flyover.compare(light, test, **limits)
    with pytest.raises(TypeError, match="int64"):
        flyover.compare(light, light.astype(np.int64))


def test_the_fixture_shares_the_suites_goldens_and_report(shop):
    shop.write("a.png", picture())
    shop.write("golden/suite.toml", 'version=1\n[[case]]\nname="sky"\ncommand=["cp", "../a.png", "{out}"]')
    shop.write("test_it.py", """import numpy, PIL.Image
image = numpy.asarray(PIL.Image.open("a.png"))
def test_shared(golden): golden(image, "sky/a")
def test_own(golden): golden(image / 100); golden(image[..., 0])
""")
    shop.harness("test --update")
    assert "1 failed, 1 passed" in shop.run(PYTEST, 1)
    shop.run(PYTEST + " --flyover-update")
    shop.harness("test --prune")
    kept = {file.name for file in (shop / "golden/test_it.test_own").iterdir()}
    assert kept == {"goldens.json", "image.exr", "image-2.png"}
    shop.run(PYTEST)

    shop.write("a.png", picture(1))
    assert "flyover-report/index.html" in shop.run(PYTEST, 1)
    assert shop.harness("test --accept flyover-report").count("ACCEPTED") == 2
    shop.harness("test")
    shop.run(PYTEST + " --flyover-update")
    shop.run(PYTEST)
    shop.harness("test --join flyover-report")


def test_many_processes_add_to_one_report(shop):
    shop.write("a.png", picture())
    check = 'import flyover, sys; flyover.check_golden("a.png", "case/" + sys.argv[1])'
    shop.run(f"seq 12 | xargs -P 12 -n 1 {sys.executable} -B -c '{check}'")
    shop.harness("test --join flyover-report --markdown summary.md", 1)
    assert "and 9 more" in (shop / "summary.md").read_text()
    assert shop.harness("test --accept flyover-report").count("ACCEPTED golden/case/") == 12
