"""Large suites, calibration, and the care of goldens."""

import json
import shutil
import subprocess
import time
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from workshop import picture

COPY = 'command = ["cp", "../a.png", "{out}"]\n'


def write_suite(shop, cases):
    shop.write("a.png", picture())
    shop.write("golden/suite.toml", f"version = 1\n[defaults]\n{COPY}{cases}")


def statuses(run):
    return [case["status"] for case in run["cases"]]


def test_a_matrix_is_listed_excluded_and_sharded(shop):
    write_suite(shop, """[[case]]
name = "c-{scene}-{n}"
matrix = { scene = ["glass", "hair"], n = [16, 0.5, 1.0] }
command = ["sh", "-c", "cp ../a.png {out}/{scene}-{n}-{run}-$V.png"]
env = { V = "{n}" }""")
    names = [f"c-{scene}-{n}" for scene in ("glass", "hair") for n in (16, 0.5, 1.0)]
    assert shop.harness("test --list").split() == names
    assert shop.harness("test --list --exclude '*-16' --exclude '*.5' --filter '*hair*'").split() == names[5:]
    shards = [shop.harness(f"test --list --shard {number}/4").split() for number in (1, 2, 3, 4)]
    assert sorted(sum(shards, [])) == sorted(names) and all(shards)
    shop.harness("test --update")
    assert (shop / "golden/c-hair-0.5/hair-0.5-0-0.5.png").exists()
    assert "nothing was tested" in shop.harness("test --exclude '*'", 1)


def test_a_matrix_fills_the_keys_of_a_scene(shop):
    shop.write("sky.toml", "version = 1\n[[camera.key]]\ntime = 0\nposition = [0, 9, 0]")
    shop.write("suite.toml", """version = 1
[[case]]
name = "{s}-{ev}-{q}"
matrix = { s = ["sky"], ev = [-1.5], q = ["draft"] }
scene = "{s}.toml"
quality = "{q}"
size = [32, 18]
set = { "tone.ev" = "{ev}" }""")
    shop.harness("test suite.toml --update --report report")
    command = json.loads((shop / "report/report.json").read_text())["cases"][0]["command_line"]
    assert "tone.ev=-1.5" in command and "quality=draft" in command


@pytest.mark.parametrize("keys, words", [
    ("matrix = { a = [1, 2] }", "gives 'x' twice"), ("matrix = { a = [] }", "has no values"),
    ("matrix = { out = [1] }", "other than out"), ("matrix = { a = [[1]] }", "case[0].matrix.a"),
    ("expect = 'flail'", "did you mean 'fail'"),
    ("matrix = {" + ",".join(f"k{i}=[1,2]" for i in range(40)) + "}", "limit")])
def test_mistakes_are_named(shop, keys, words):
    write_suite(shop, "[[case]]\nname = 'x'\n" + keys)
    assert words in shop.harness("test --list", 2)


def test_skips_expected_failures_and_retries(shop):
    write_suite(shop, "[[case]]\nname = '{n}'\nmatrix = { n = ['known', 'flaky', 'no-gpu', 'off'] }")
    shop.harness("test --update")
    shop.write("b.png", picture(1))
    write_suite(shop, """[[case]]
name = "known"
expect = "fail"
command = ["cp", "../b.png", "{out}/a.png"]
[[case]]
name = "flaky"
retries = 2
command = ["sh", "-c", "mkdir ../tried && cp ../b.png {out}/a.png || cp ../a.png {out}"]
[[case]]
name = "no-gpu"
skip_code = 77
command = ["sh", "-c", "echo '@all | <b>`no`</b> GPU'; exit 77"]
[[case]]
name = "off"
skip = "too slow"
command = ["{undefined}"]""")
    before = {file: file.read_bytes() for file in shop.folder.glob("golden/*/*")}
    run = shop.harness_json("test --update --prune --junit junit.xml --markdown summary.md --report report")
    assert statuses(run) == ["expected-failure", "flaky", "skipped", "skipped"]
    shop.harness("test --accept report")
    assert before == {file: file.read_bytes() for file in shop.folder.glob("golden/*/*")}
    suite = xml.parse(shop / "junit.xml").find("testsuite")
    assert [case[0].tag for case in suite] == ["skipped", "flakyFailure", "skipped", "skipped"]
    assert (suite.get("skipped"), suite.get("failures")) == ("3", "0")
    assert "| `` sh exited with code 77: @all \\| <b>`no`</b> GPU `` |" in (shop / "summary.md").read_text()

    shop.write("b.png", picture())
    assert "expected to fail" in shop.harness("test --filter known", 1)
    shutil.rmtree(shop / "golden/known")
    assert "needs a golden" in shop.harness("test --filter known --update", 1)
    write_suite(shop, "[[case]]\nname = 'no-gpu'\nretries = 1\ncommand = ['sh', '-c', 'exit 77']")
    assert len(shop.harness_json("test", 1)["cases"][0]["earlier_failures"]) == 1


def test_variants_chain_and_a_mistyped_one_is_refused(shop):
    write_suite(shop, "[[case]]\nname = 'x'")
    shop.harness("test --update --goldens store/pictures")
    shop.write("a.png", picture(1))
    shop.harness("test --update --goldens store/pictures --variant mesa")
    assert "did you mean 'mesa'" in shop.harness("test --goldens store/pictures --variant meas", 2)
    shop.harness("test --goldens store/pictures --variant new,meas --update", 2)
    shop.harness("test --goldens store/pictures --variant mesa24,mesa --update")
    shop.harness("test --goldens store/pictures --variant mesa24 --variant mesa")
    shop.harness("test --goldens store/pictures --variant mesa24", 1)
    shop.write("a.png", picture(2))
    shop.harness("test --goldens store/pictures --variant mesa24,mesa --report report", 1)
    shop.accept_as_report_says()
    assert (shop / "store/pictures/x/mesa24/a.png").read_bytes() == (shop / "a.png").read_bytes()
    assert [file.name for file in (shop / "golden").iterdir()] == ["suite.toml"]


def test_shards_join_and_a_missing_one_fails(shop):
    write_suite(shop, "[[case]]\nname = 'c{n}'\nmatrix = { n = [1, 2] }")
    for number, code in ((1, 1), (2, 1), (3, 0)):
        shop.harness(f"test --shard {number}/3 --report r{number}", code)
    joined = shop.harness_json("test --join r1 r2 r3 --report all --junit all.xml", 1)
    assert statuses(joined) == ["fail", "fail"]
    assert xml.parse(shop / "all.xml").getroot().get("failures") == "2"
    assert len(list(shop.folder.glob("all/views/*.js"))) == 2
    assert "different cases" in shop.harness("test --join r1 r1 --report twice", 2)
    assert "of its own" in shop.harness("test --join r1 r2 --report r1", 2)
    for options in ("--accept all", "--accept r1 --accept r2 --accept r3"):
        shop.run("rm -rf golden/c?")
        shop.harness("test " + options)
        shop.harness("test")
    for number in (1, 2, 3):
        shop.harness(f"test --shard {number}/3 --report r{number}")
    shop.harness("test --join r1 r2 r3 --report all")
    assert "2/3 is missing" in shop.harness("test --join r1 r3 --report all", 1)


def test_a_report_of_the_first_release_joins(shop):
    shutil.copytree(Path(__file__).parent.parent / "release/0.1.0/report", shop / "old")
    shop.harness("test --join old --report new --markdown summary.md", 1)
    assert "not exactly equal" in (shop / "summary.md").read_text()
    assert len(list(shop.folder.glob("new/views/*.js"))) == 2


def test_update_says_replaced_only_once_it_has_written(shop):
    write_suite(shop, "[[case]]\nname = 'x'\n[[case]]\nname = 'y'\ncommand = ['sleep', '100']")
    shop.harness("test --update --filter x")
    shop.write("a.png", picture(1))
    with subprocess.Popen([shop.build / "flyover-compare", "test", "--update"],
                          cwd=shop.folder, stdout=-1) as test:
        line = test.stdout.readline()
        written = (shop / "golden/x/a.png").read_bytes()
        test.terminate()
    assert line.startswith(b"UPDATED x") and written == (shop / "a.png").read_bytes()
    shop.write("golden/x/blocked", "a file where the variant's folder should be")
    shop.write("a.png", picture(2))
    assert "replaced" not in shop.harness("test --update --filter x --variant blocked", 2)


def test_accept_stops_cleanly_on_sigterm(shop):
    write_suite(shop, "[[case]]\nname = 'x'")
    shop.write("a.png", picture(size=(512, 512)))
    shop.harness("test --report report", 1)
    record = json.loads((shop / "report/report.json").read_text())
    record["cases"][0]["images"] *= 3000
    shop.write("report/report.json", json.dumps(record))
    with subprocess.Popen([shop.build / "flyover-compare", "test", "--accept", "report"],
                          cwd=shop.folder) as accept:
        while not (shop / "golden/x/a.png").exists() and accept.poll() is None:
            time.sleep(0.01)
        accept.terminate()
    assert accept.returncode == 130
    assert sorted(file.name for file in (shop / "golden/x").iterdir()) == ["a.png", "goldens.json"]


def test_an_unreadable_golden_is_not_accepted_over(shop):
    write_suite(shop, "[[case]]\nname = 'x'")
    shop.write("golden/x/a.png", (shop / "a.png").read_bytes()[:60])
    shop.harness("test --report report", 1)
    assert "never replaced" in shop.harness("test --accept report", 1)
    assert (shop / "golden/x/a.png").stat().st_size == 60


@pytest.mark.parametrize("kind", ["png", "exr", "tif"])
def test_calibration_is_stored_used_and_renewed(shop, kind):
    def draw(gain=1.0, alpha=1.0):
        for run in range(9):
            noise = np.random.default_rng(run).normal(1, 0.05, (32, 48, 4))
            image = np.dstack([picture() * gain * 0.7, np.full((32, 48), 200 * alpha)]) * noise
            shop.write(f"{run}.{'tif' if kind == 'tif' else 'png'}", np.uint8(image.clip(0, 255)))
        if kind == "exr":
            shop.run("oiiotool " + " ".join(f"{run}.png -o {run}.exr" for run in range(9)))

    write_suite(shop, f"[[case]]\nname = 'x'\ncommand = ['cp', '../{{run}}.{kind}', '{{out}}/a.{kind}']")
    draw()
    assert "the smallest change that it detects is about" in shop.harness("test --calibrate 8 --report ci")
    noise = shop.harness_json("test")["cases"][0]["images"][0]["noise"]
    assert noise["runs"] == 8 and 0.002 < noise["detectable"] < 0.04 and set(noise["channels"]) == set("RGBA")
    shop.harness(f"compare golden/x/a.{kind} 0.{kind}")
    if kind == "png":
        mean = np.mean([np.asarray(Image.open(shop / f"{run}.png")) for run in range(1, 9)], axis=0)
        assert np.abs(np.asarray(Image.open(shop / "golden/x/a.png")) - mean).max() < 2
    shutil.rmtree(shop / "golden/x")
    shop.harness("test --accept ci")
    shop.harness("test")

    draw(alpha=1.04)
    assert "alpha is higher than its noise" in shop.harness("test", 1)
    draw(gain=0.96)
    assert "channel G is lower than its noise" in shop.harness("test --report report", 1)
    assert "one run cannot replace" in shop.harness("test --accept report", 1)
    shop.accept_as_report_says()
    assert shop.harness_json("test")["cases"][0]["images"][0]["noise"]["runs"] == 8

    shutil.copy(shop / f"0.{kind}", shop / f"golden/x/a.{kind}")
    assert "measured for another image" in shop.harness("test --update", 1)
    shop.harness("test --calibrate 4")
    write_suite(shop, "[[case]]\nname = 'y'")
    assert "use {run} as the seed" in shop.harness("test --calibrate 4 --prune")
    assert not (shop / "golden/x").exists()
