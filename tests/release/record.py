#!/usr/bin/python3
"""Keeps a small set of what a release writes in tests/release/VERSION, where test_promises.py finds it."""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Iterator

HERE = Path(__file__).resolve().parent
TEMPLATES = ["climb-to-orbit", "materials", "open-sea", "take-off", "time-lapse"]
SUITE = """version = 1

[defaults]
env = { OUT = "{out}" }

[[case]]
name = "copies"
command = ["sh", "-c", 'cp ../frames/*$0.png "$OUT/a.png"; cp ../frames/*$0.exr "$OUT/a.exr"', "{n}"]
driver_command = ["echo", "cp"]
exact = true

[[case]]
name = "sea"
scene = "../scenes/open-sea.toml"
frames = "0"
size = [32, 18]
aov = "depth"
set = { "sky.clouds" = 0 }
"""

NOISY_SUITE = """version = 1

[[case]]
name = "noise-{side}"
matrix = { side = [16, 24] }
command = ["oiiotool", "--pattern", "noise:mean={grey}:stddev=0.05:seed={run}", "{side}x{side}", "3",
           "-o", "{out}/frame.exr"]
"""
ROUTE = """version = 1
output.duration = 12
terrain = { source = "flat", height = 400 }
camera.mode = "follow"
companion = [{ track = "ride.csv", name = "Second", timing = "start" }]
shot = [{ start = 8, camera = { mode = "orbit", center = "subject", distance = 300 } }]

[flight]
track = "ride.csv"
stop = [{ distance = 300, seconds = 2, name = "Bridge" }]
pace = [{ distance = 600, speed = 0.5 }]
"""
RIDE = "time,lat,lon\n" + "".join(f"{10 * i},{46 + i / 2000},{8 + i * i / 40000}\n" for i in range(20))

# A user's script. What it leaves in KEPT is stored, and all of it must run alike on every later release.
SCRIPT = [
    *(f"init {name} -o scenes/{name}.toml" for name in TEMPLATES),
    *(f"check scenes/{name}.toml --frames 0,100" for name in TEMPLATES),
    "devices",
    "render scenes/open-sea.toml -o frames --frames 0-1 --size 32x18 --aov depth,normal,id,matte,level",
    "sweep frames -o sweep --frames 0 --ev=-1,1",
    "tonemap frames -o graded --ev 1",
    "encode frames -o film.mp4 --frames 0-1",
    "preview scenes/open-sea.toml -o sheet.png --frames 0-1 --size 32x18",
    "compare frames/frame_000000.exr frames/frame_000001.exr --exact --diff heat.png",
    "compare frames frames --max-flicker 0.01",
    "compare frames absent",
    "test --define n=0 --update",
    "test --define n=1 --filter copies --variant other --update",
    "test --define n=1 --filter copies --report report --junit junit.xml",
    "test --accept report --variant accepted",
    "check scenes/route.toml --frames 0,100,200,300",
    *(f"export scenes/open-sea.toml -o camera.{kind}" for kind in ("chan", "gltf", "jsx", "csv")),
    "fetch --box 47.1,9.5,47.2,9.6 -o data --dry-run",
    "render scenes/open-sea.toml -o passes --frames 0 --size 32x18 --format exr,overlay "
    "--aov class,motion,alpha,mattes",
    "test noisy/suite.toml --define grey=0.5 --calibrate 4",
    "test noisy/suite.toml --list",
    *(f"test noisy/suite.toml --define grey=0.5 --shard {n}/2 --report noisy-{n}" for n in (1, 2)),
    "test --join noisy-1 noisy-2 --markdown summary.md",
]
KEPT = ["scenes", "frames", "sweep", "golden", "report", "noisy", "passes"]
# Stands for the folder that the script ran in, which records and pages name.
FOLDER_MARK = "{folder}"


def run(program: Path, line: str, folder: Path) -> tuple[int, Any]:
    """The exit code and the JSON of one command."""
    done = subprocess.run([program, *line.split(), "--json"], cwd=folder, stdout=subprocess.PIPE)
    return done.returncode, json.loads(done.stdout)


def fields(value: Any, path: str = "") -> Iterator[str]:
    """Each leaf of a JSON document with its type, such as ".images[].pass: boolean"."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from fields(member, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from fields(item, path + "[]")
    elif value is not None:
        yield f"{path}: { {bool: 'boolean', str: 'text'}.get(type(value), 'number')}"


def scene_keys(schema: Any, path: str = "") -> Iterator[str]:
    """Each key and each choice of a JSON Schema, such as ".camera.mode=orbit"."""
    for key, member in schema.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from scene_keys(member, f"{path}.{key}")
    yield from (f"{path}={choice}" for choice in schema.get("enum", []))
    items = [schema["items"]] if "items" in schema else []
    for form in [*items, *schema.get("anyOf", []), *schema.get("oneOf", [])]:
        yield from scene_keys(form, path)


def declared_names(program: Path) -> dict[str, list[str]]:
    commands = run(program, "reference commands", HERE)[1]["commands"]
    return {"options": [f"{command['name']} {name}" for command in commands for option in command["options"]
                        for name in option["names"].split(",") if name.startswith("-")],
            "keys": sorted(set(scene_keys(run(program, "reference schema", HERE)[1])))}


def run_script(program: Path, lines: list[str], folder: Path) -> dict[str, Any]:
    """What each line gives to its caller: its exit code, the fields of its JSON, and new files."""
    for name in ("scenes", "golden", "noisy"):
        (folder / name).mkdir()
    for name, text in (("golden/suite.toml", SUITE), ("noisy/suite.toml", NOISY_SUITE),
                       ("scenes/route.toml", ROUTE), ("scenes/ride.csv", RIDE)):
        (folder / name).write_text(text)
    outcomes = {}
    for line in lines:
        before = set(folder.rglob("*"))
        code, document = run(program, line, folder)
        files = {str(file.relative_to(folder)) for file in set(folder.rglob("*")) - before}
        # How the report's page is put together is its own affair.
        files = {name for name in files
                 if not name.startswith("report/views") and not name.endswith((".js", ".css"))}
        outcomes[line] = {"exit_code": code, "fields": sorted(set(fields(document))), "files": sorted(files)}
        if line.startswith("check"):
            outcomes[line]["frames"] = document["frames"]
    return outcomes


def rewrite_paths(folder: Path, old: str, new: str) -> None:
    for file in [*folder.rglob("*.json"), *folder.rglob("*.html")]:
        file.write_text(file.read_text().replace(old, new))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("flyover", type=Path, help="the released program")
    program = parser.parse_args().flyover.resolve()
    target = HERE / subprocess.check_output([program, "--version"], text=True).split()[1]
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        promised: dict[str, Any] = {"script": run_script(program, SCRIPT, Path(scratch))}
        promised.update(declared_names(program))
        shutil.rmtree(Path(scratch, "golden/copies/accepted"))
        for name in KEPT:
            shutil.copytree(Path(scratch, name), target / name)
        rewrite_paths(target, scratch, FOLDER_MARK)
    (target / "interface.json").write_text(json.dumps(promised, indent=1) + "\n")


if __name__ == "__main__":
    main()
