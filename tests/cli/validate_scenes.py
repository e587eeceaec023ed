"""validate_scenes.py SCHEMA SCENE...: prints "valid" or "invalid" for each scene."""

import json
import sys
import tomllib
from pathlib import Path

from jsonschema import Draft7Validator


def main(schema_file: str, *scene_files: str) -> None:
    schema = json.loads(Path(schema_file).read_bytes())
    Draft7Validator.check_schema(schema)
    for name in scene_files:
        # JSON has no dates, so editors hand them to the schema as text.
        scene = json.loads(json.dumps(tomllib.loads(Path(name).read_text("utf-8")), default=str))
        print("valid" if Draft7Validator(schema).is_valid(scene) else "invalid")


if __name__ == "__main__":
    main(*sys.argv[1:])
