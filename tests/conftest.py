"""What the tests in Python share. They use the programs of the build folder that FLYOVER_BUILD names."""

import os
from pathlib import Path

import pytest

from workshop import Workshop


@pytest.fixture(scope="session")
def build() -> Path:
    return Path(os.environ.get("FLYOVER_BUILD", Path(__file__).parent.parent / "build")).resolve()


@pytest.fixture
def shop(build: Path, tmp_path: Path) -> Workshop:
    return Workshop(build, tmp_path)
