"""The platforms that the kernels are compiled for."""

import platform
import sys
from typing import NamedTuple

from ...errors import SolverError


class Platform(NamedTuple):
    """A system and a processor, as each tool spells them."""

    llvm_triple: str
    zig_target: str
    wheel_tag: str
    suffix: str  # of a shared library


# The library needs no C library, so one file serves glibc and musl alike.
PLATFORMS = {
    "linux-x86_64": Platform(
        llvm_triple="x86_64-unknown-linux-gnu",
        zig_target="x86_64-linux-none",
        wheel_tag="manylinux_2_17_x86_64.musllinux_1_1_x86_64",
        suffix=".so",
    ),
    "linux-arm64": Platform(
        llvm_triple="aarch64-unknown-linux-gnu",
        zig_target="aarch64-linux-none",
        wheel_tag="manylinux_2_17_aarch64.musllinux_1_1_aarch64",
        suffix=".so",
    ),
    "darwin-x86_64": Platform(
        llvm_triple="x86_64-apple-macosx11.0",
        zig_target="x86_64-macos.11.0",
        wheel_tag="macosx_11_0_x86_64",
        suffix=".dylib",
    ),
    "darwin-arm64": Platform(
        llvm_triple="arm64-apple-macosx11.0",
        zig_target="aarch64-macos.11.0",
        wheel_tag="macosx_11_0_arm64",
        suffix=".dylib",
    ),
    "win32-x86_64": Platform(
        llvm_triple="x86_64-w64-windows-gnu",
        zig_target="x86_64-windows-gnu",
        wheel_tag="win_amd64",
        suffix=".dll",
    ),
}
_PROCESSORS = {"aarch64": "arm64"}


def this_platform() -> str:
    """The name in `PLATFORMS` of what this interpreter runs as, emulated or not."""
    if sys.platform == "win32":
        # There `platform.machine` names the hardware, even to an interpreter for another kind.
        processor = "x86_64" if "(AMD64)" in sys.version else "other"
    else:
        processor = _PROCESSORS.get(platform.machine(), platform.machine())
    name = f"{sys.platform}-{processor}"
    if name not in PLATFORMS:
        raise SolverError(f"exactsmatch runs on {', '.join(PLATFORMS)}, and this is {name}")
    return name
