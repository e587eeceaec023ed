"""Scripts written against a release keep working, and what it stored still opens. Pictures may change."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest

from record import FOLDER_MARK, HERE, declared_names, rewrite_paths, run, run_script

RELEASES = sorted(file.parent.name for file in HERE.glob("*/interface.json"))


@pytest.fixture
def flyover(build: Path) -> Path:
    return build / "flyover"


@pytest.fixture(params=RELEASES)
def stored(request: Any, tmp_path: Path) -> Path:
    copy = Path(shutil.copytree(HERE / request.param, tmp_path / request.param))
    rewrite_paths(copy, FOLDER_MARK, str(copy))
    return copy


def promised(stored: Path, topic: str) -> Any:
    return json.loads((stored / "interface.json").read_text())[topic]


def exr_layout(file: Path) -> set[str]:
    """The names of its attributes, and its channels with their types."""
    lines = subprocess.check_output(["exrheader", file], text=True).splitlines()
    return {line.split(":")[0] for line in lines if "(type " in line or ", sampling " in line}


def test_every_option_and_key_is_still_declared(flyover: Path, stored: Path) -> None:
    for topic, names in declared_names(flyover).items():
        assert set(promised(stored, topic)) - set(names) == set()


def test_a_script_gets_the_same_exit_codes_fields_and_files(flyover: Path, stored: Path,
                                                            tmp_path: Path) -> None:
    script = promised(stored, "script")
    for line, outcome in run_script(flyover, list(script), tmp_path).items():
        assert outcome["exit_code"] == script[line]["exit_code"], line
        for kind in ("fields", "files"):
            assert set(script[line][kind]) - set(outcome[kind]) == set(), line
    for frame in ("frames/frame_000000.exr", "passes/frame_000000.exr"):
        assert not (stored / frame).exists() or exr_layout(stored / frame) <= exr_layout(tmp_path / frame)


def test_scenes_keep_their_camera_and_timing(flyover: Path, stored: Path) -> None:
    checks = {line: outcome for line, outcome in promised(stored, "script").items() if "frames" in outcome}
    assert len(checks) == len(list(stored.glob("scenes/*.toml")))
    for line, outcome in checks.items():
        scene = (stored / line.split()[1]).read_text()
        for then, now in zip(outcome["frames"], run(flyover, line, stored)[1]["frames"], strict=True):
            assert now["time"] == then["time"], line
            for part in ("camera", "subject", "sun"):
                # The ground beneath belongs to the picture.
                for key in (then[part] or {}).keys() - {"clearance"}:
                    # A key that is given by `agl` rises and falls with the finest rock under it.
                    slack = 0.25 if key == "position" and "agl" in scene else 0.05
                    assert now[part][key] == pytest.approx(then[part][key], abs=slack), (line, part, key)


def test_goldens_of_commands_pass(flyover: Path, stored: Path) -> None:
    assert run(flyover, "test --filter copies --define n=0", stored)[0] == 0
    assert run(flyover, "test --filter copies --define n=1 --variant other", stored)[0] == 0
    assert run(flyover, "test --filter copies --define n=1", stored)[0] == 1


def test_calibrated_goldens_pass_noise_and_fail_a_change(flyover: Path, stored: Path) -> None:
    if not (stored / "noisy").exists():
        pytest.skip("that release had no calibration")
    assert run(flyover, "test noisy/suite.toml --define grey=0.5", stored)[0] == 0
    assert run(flyover, "test noisy/suite.toml --define grey=0.45", stored)[0] == 1


def test_a_scenes_golden_opens_and_its_failure_names_the_version(flyover: Path, stored: Path) -> None:
    suite = stored / "golden/suite.toml"
    text = suite.read_text()
    suite.write_text(text.replace("set = {", "set = { 'tone.ev' = 3,"))
    version = subprocess.check_output([flyover, "--version"], text=True).split()[1]

    def notes_of_failure() -> str:
        code, result = run(flyover, "test --filter sea --report new", stored)
        images = result["cases"][0]["images"]
        assert code == 1 and len(images) == 2 and all(image["flip"] for image in images)
        return " ".join(note for image in images if image["name"].endswith(".png") for note in image["notes"])

    named = f"version differs: the golden was drawn by {stored.name}, and this by {version}"
    assert (named in notes_of_failure()) == (stored.name != version)
    assert run(flyover, "test --accept new", stored)[0] == 0
    suite.write_text(text)
    assert "version differs" not in notes_of_failure()


def test_a_report_is_accepted_and_replaced(flyover: Path, stored: Path) -> None:
    assert run(flyover, "test --accept report", stored)[0] == 0
    assert run(flyover, "test --filter copies --define n=1 --report report", stored)[0] == 0


def test_frames_and_sweeps_open(flyover: Path, stored: Path) -> None:
    for line in ("encode frames -o a.mp4 --frames 0-1", "encode sweep/ev=1 -o b.mp4 --frames 0",
                 "tonemap frames -o graded", "sweep frames -o looks --ev=-1,1 --frames 0"):
        assert run(flyover, line, stored)[0] == 0, line
    # No new frame is drawn for these, so they must look as they did.
    for pair in ("frames/frame_000001.png graded/frame_000001.png", "sweep/ev=1 looks/ev=1"):
        assert run(flyover, "compare " + pair, stored)[0] == 0, pair


@pytest.mark.parametrize("line", ["render scenes/open-sea.toml -o frames --frames 0-1 --size 32x18 "
                                  "--aov depth,normal,id,matte,level",
                                  "sweep frames -o sweep --frames 0 --ev=-1,1"])
def test_resuming_loses_no_picture(flyover: Path, stored: Path, line: str) -> None:
    pictures = {file: file.read_bytes() for file in stored.rglob("frame_*.png")}
    code, result = run(flyover, line + " --resume", stored)
    assert code == 0 or f"was version {stored.name}" in result["error"]
    assert all(file.read_bytes() == contents for file, contents in pictures.items())
