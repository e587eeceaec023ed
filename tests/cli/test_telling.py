"""Cuts, sound, pictures and subjects, through the program."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from workshop import Array, Workshop

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
STILL = """version = 1
sky.model = "gradient"
camera.key = [{ time = 0, position = [0, 100, 0], heading = 0, pitch = 40 }]
[output]
size = [160, 90]
fps = 10
format = "png"
"""


def pixels(shop: Workshop, name: str) -> Array:
    return np.round(255 * shop.rgb(name))


def loudness(shop: Workshop, video: str) -> Array:
    """The greatest in each tenth of a second."""
    shop.run(f"ffmpeg -y -i {video} -ac 1 -ar 8000 -f f32le sound.raw")
    samples = np.fromfile(shop / "sound.raw", np.float32)
    return np.abs(samples[: len(samples) // 800 * 800]).reshape(-1, 800).max(axis=1)


def test_shards_across_a_cut_give_the_same_bytes_and_each_shot_is_as_if_alone(shop: Workshop) -> None:
    output = "[output]\nsize = [48, 28]\nfps = 10\nduration = 0.6\nsamples = 3\nshutter = 1\n"
    upward = "key = [{ time = 0, position = [0, 100, 0], heading = 0, pitch = 60 }]"
    head = f"version = 1\nsky.model = 'gradient'\n{output}"
    shop.write("cut.toml", f"{head}[camera]\nmode = 'orbit'\n[[shot]]\nstart = 0.3\ncamera.{upward}\n")
    shop.write("alone.toml", f"{head}[camera]\n{upward}\n")
    shop.run("flyover render cut.toml -o whole")
    for shard in (3, 1, 2):
        shop.run(f"flyover render cut.toml -o shards --shard {shard}/3")
    names = sorted(file.name for file in (shop / "whole").glob("frame_*"))
    assert len(names) == 12
    for name in names:
        assert shop.same(f"whole/{name}", f"shards/{name}")
    shop.run("flyover render alone.toml -o alone --frames 3")
    assert shop.same("whole/frame_000003.png", "alone/frame_000003.png")
    assert not shop.same("whole/frame_000003.png", "whole/frame_000002.png")
    check = json.loads(shop.run("flyover check cut.toml --json"))
    assert [frame["shot"] for frame in check["frames"]] == [0, 0, 0, 1, 1, 1]
    assert check["max_turn_rate"] == pytest.approx(6, abs=0.1)


def test_sound_is_cut_faded_and_padded_alike_in_render_and_encode(shop: Workshop) -> None:
    shop.run("ffmpeg -f lavfi -i 'aevalsrc=0.5*sin(2764*t):d=5' tone.wav")
    shop.write("scene.toml", STILL + "duration = 3\naudio = 'tone.wav'\naudio_fade = 1\n")
    shop.run("flyover render scene.toml -o frames --size 32x18 --video rendered.mp4")
    shop.run("flyover encode frames -o encoded.mp4")
    rendered = loudness(shop, "rendered.mp4")
    assert rendered == pytest.approx([0.5] * 21 + [0.05 * step for step in range(9, 0, -1)], abs=0.04)
    assert np.array_equal(loudness(shop, "encoded.mp4"), rendered)
    shop.run("flyover encode frames -o late.mov --audio-start 4 --audio-fade 0")
    assert loudness(shop, "late.mov") == pytest.approx([0.5] * 10 + [0] * 20, abs=0.04)
    shop.run("flyover encode frames -o silent.mp4 --audio none")
    assert "audio" not in shop.run("ffprobe -show_entries stream=codec_type silent.mp4")
    assert "no sound" in shop.expect("flyover encode frames -o film.gif").stderr
    # Other music is not another job.
    again = shop.expect("flyover render scene.toml -o frames --size 32x18 --resume --set output.audio_fade=0")
    assert "rendering 0 of" in again.stderr
    assert "holds no sound" in shop.refusal("flyover check scene.toml --set output.audio=scene.toml")
    (shop / "tone.wav").unlink()
    assert "--audio none" in shop.refusal("flyover encode frames -o lost.mp4")


def test_a_logo_keeps_its_alpha_and_stands_in_its_corner(shop: Workshop) -> None:
    shop.run("ffmpeg -f lavfi -i color=red@0.5:s=64x32,format=rgba -frames:v 1 logo.png")
    shop.write("plain.toml", STILL)
    shop.write("logo.toml", STILL + "[[overlay.image]]\nfile = 'logo.png'\nsize = 0.4\n")
    shop.run("flyover render plain.toml -o plain")
    shop.run("flyover render logo.toml -o logo")
    plain, logo = pixels(shop, "plain/frame_000000.png"), pixels(shop, "logo/frame_000000.png")
    expected = plain.astype(float)
    expected[5:23, 116:152] = (expected[5:23, 116:152] + [255, 0, 0]) / 2
    assert np.abs(logo - expected).max() <= 2


def photo_scene(shop: Workshop, exif: str, more: str = "") -> None:
    """A ride of 1000 s from 10:00 UTC in a film of 20 s, and a photo stored as red left and green right."""
    fixes = "".join(
        f'<trkpt lat="46" lon="{8 + second / 1e4}"><time>2024-06-21T10:{second // 60:02}:'
        f"{second % 60:02}Z</time></trkpt>"
        for second in range(0, 1001, 10)
    )
    shop.write("ride.gpx", f"<gpx><trk><trkseg>{fixes}</trkseg></trk></gpx>")
    fill = "--pattern fill:left=1,0,0:right=0,1,0 64x32 3"
    shop.run(f"oiiotool {fill} {exif} -o photo.jpg")
    shop.write(
        "scene.toml",
        STILL + "duration = 20\n[flight]\ntrack = 'ride.gpx'\n[route]\nvisible = false\n"
        f"[[overlay.photo]]\nfile = 'photo.jpg'\nplace = 'center'\nsize = 0.8\nseconds = 2\n{more}",
    )


CLOCK = "--attrib Exif:DateTimeOriginal '2024:06:21 12:12:30'"
PLACE = ("'--attrib:type=float[3]' GPS:Latitude 46,0,0 --attrib GPS:LatitudeRef N "
         "'--attrib:type=float[3]' GPS:Longitude 8,4,30 --attrib GPS:LongitudeRef E")


@pytest.mark.parametrize("exif, more", [(CLOCK, "utc_offset = 2"), (PLACE, ""), (CLOCK, "distance = 5793")])
def test_a_photo_shows_upright_when_the_subject_is_where_it_was_taken(
    shop: Workshop, exif: str, more: str
) -> None:
    photo_scene(shop, exif + " --attrib:type=int Orientation 6", more)
    shop.run("flyover render scene.toml -o frames --frames 133,145,157")
    # Three quarters of the way, after a ramp of 2 s, is at 1 + 0.75 * 18 s.
    before, during, after = (pixels(shop, f"frames/frame_000{frame}.png") for frame in (133, 145, 157))
    assert np.abs(before - after).max() <= 2
    assert during[12, 80, 0] > 220 and during[77, 80, 1] > 220
    assert np.abs(during - before)[:, :58].max() <= 2


@pytest.mark.parametrize("exif, cure", [(CLOCK, "add utc_offset"), ("--nosoftwareattrib", "give its start")])
def test_a_photo_that_cannot_be_placed_is_refused_with_the_cure(shop: Workshop, exif: str, cure: str) -> None:
    photo_scene(shop, exif)
    assert cure in shop.refusal("flyover check scene.toml")


def test_init_makes_companions_of_further_tracks_and_picks_the_subject_by_the_log(shop: Workshop) -> None:
    for log in (*EXAMPLES.glob("three-flights/*.igc"), EXAMPLES / "course-preview/course.gpx"):
        shutil.copy(log, shop.folder)
    shop.run("flyover init --track ada.igc --track ben.igc --track chiara.igc -o flights.toml")
    assert 'model = "paraglider"' in (shop / "flights.toml").read_text()
    for frame in json.loads(shop.run("flyover check flights.toml --json --frames 0-800:50"))["frames"]:
        assert [(one["name"], one["in_sight"]) for one in frame["companions"]] == [
            ("Ben", True),
            ("Chiara", True),
        ]
    shop.run("flyover init --track course.gpx -o ride.toml")
    ride = (shop / "ride.toml").read_text()
    assert 'symbol = "rider"' in ride and "[aircraft]" not in ride
    assert "overview_fill = true" in ride and "max_distance" in ride
