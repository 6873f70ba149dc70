"""What the kernels' shared library and its one function are called."""

import zlib
from pathlib import Path

from .platforms import PLATFORMS

ENTRY = "exactsmatch_run"
FOLDER = Path(__file__).parent


def file_name(platform: str) -> str:
    """The name of the library that today's sources give. Hidden files are not among them."""
    checksum = 0
    for source in [
        FOLDER / "compiler.py",
        FOLDER / "platforms.py",
        *sorted(FOLDER.parent.glob("kernels/[a-z]*.py")),
    ]:
        checksum = zlib.crc32(source.read_bytes(), checksum)
    return f"kernels-{platform}-{checksum:08x}{PLATFORMS[platform].suffix}"
