"""Runs flyover in a scratch folder, and reads and writes images through other programs."""

import json
import os
import re
import subprocess
import xml.etree.ElementTree as xml
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Array = Any
FRAME = "frame_000000"


def picture(seed: int = 0, size: tuple[int, int] = (32, 48)) -> Array:
    """RGB codes in blocks. Each seed gives another picture."""
    blocks = np.random.default_rng(seed).integers(20, 236, (size[0] // 8, size[1] // 8, 3), np.uint8)
    return blocks.repeat(8, axis=0).repeat(8, axis=1)


@dataclass
class Workshop:
    build: Path
    folder: Path

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def attempt(self, line: str) -> "subprocess.CompletedProcess[str]":
        environment = {name: value for name, value in os.environ.items() if name != "OCIO"}
        environment["PATH"] = f"{self.build}:{os.environ['PATH']}"
        return subprocess.run(["bash", "-ec", line], cwd=self.folder, env=environment, text=True,
                              capture_output=True)

    def expect(self, line: str, code: int = 0) -> "subprocess.CompletedProcess[str]":
        done = self.attempt(line)
        assert done.returncode == code, f"{line}\n{done.stdout}{done.stderr}"
        return done

    def run(self, line: str, code: int = 0) -> str:
        return self.expect(line, code).stdout

    def refusal(self, line: str) -> str:
        return self.expect(line, 2).stderr

    def harness(self, arguments: str, code: int = 0) -> str:
        """All that flyover-compare prints."""
        return self.run(f"flyover-compare {arguments} 2>&1", code)

    def harness_json(self, arguments: str, code: int = 0) -> Any:
        return json.loads(self.run(f"flyover-compare {arguments} --json", code))

    def accept_as_report_says(self) -> None:
        self.run(xml.parse(self / "report/index.html").findtext(".//section//code", "false"))

    def write(self, name: str, contents: Any) -> None:
        """Takes text, bytes, or an array to save as the name's extension says."""
        file = self / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, (str, bytes)):
            file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        elif file.suffix == ".pfm":
            kind = "PF" if contents.ndim == 3 else "Pf"
            header = f"{kind}\n{contents.shape[1]} {contents.shape[0]}\n-1.0\n"
            file.write_bytes(header.encode() + contents[::-1].astype("<f4").tobytes())
        else:
            Image.fromarray(contents).save(file)

    def same(self, first: str, second: str) -> bool:
        return (self / first).read_bytes() == (self / second).read_bytes()

    def channels(self, name: str) -> dict[str, Array]:
        info = self.run(f"oiiotool --iconfig oiio:UnassociatedAlpha 1 '{name}' -d float --compression none "
                        "-o raw.exr && exrheader raw.exr")
        names = re.findall(r"^ +(\S+), 32-bit", info, re.MULTILINE)
        width, height = (int(last) + 1 for last in re.findall(r"dataWindow.*\((\d+) (\d+)\)", info)[0])
        # Each row is two words of header, and then each channel in turn.
        words = np.frombuffer((self / "raw.exr").read_bytes()[-4 * height * (2 + len(names) * width):],
                              np.float32)
        planes = words.reshape(height, -1)[:, 2:].reshape(height, len(names), width)
        return {channel: planes[:, index].astype(float) for index, channel in enumerate(names)}

    def rgb(self, name: str) -> Array:
        channels = self.channels(name)
        return np.dstack([channels[channel] for channel in "RGB"])

    def codes_apart(self, first: str, second: str) -> int:
        return round(255 * float(np.abs(self.rgb(first) - self.rgb(second)).max()))

    def write_rgb(self, name: str, rgb: Array) -> None:
        self.write("raw.pfm", rgb)
        self.run(f"oiiotool raw.pfm -d {'uint8' if name.endswith('.png') else 'float'} -o '{name}'")

    def mean_flip(self, first: str, second: str) -> float:
        report = json.loads(self.attempt(f"flyover compare {first} {second} --json").stdout)
        return float(report["flip"]["mean"])

    def matrix(self, name: str, attribute: str) -> Array:
        """For column vectors."""
        text = self.run(f"exrheader {name}").split(attribute)[1]
        return np.array(text[text.index(":") + 1:].replace("(", "").replace(")", " ").split()[:16],
                        float).reshape(4, 4).T
