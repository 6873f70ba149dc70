"""Compiles the kernels when a wheel is built, so that no user waits for them at the first run."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig


class KernelsHook(BuildHookInterface[WheelBuilderConfig]):
    """Set EXACTSMATCH_BUILD_FOR to a name in `PLATFORMS` to build another platform's wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "solver")))
        from exactsmatch.align.native import building, naming, platforms

        self._scratch = tempfile.TemporaryDirectory()
        platform = os.environ.get("EXACTSMATCH_BUILD_FOR") or platforms.this_platform()
        if platform not in platforms.PLATFORMS:
            raise ValueError(f"EXACTSMATCH_BUILD_FOR is one of {', '.join(platforms.PLATFORMS)}")
        name = naming.file_name(platform)
        is_editable = version == "editable"
        built = naming.FOLDER / name
        if not built.exists():
            folder = naming.FOLDER if is_editable else Path(self._scratch.name)
            building.build(folder, [platform])
            built = folder / name
        if is_editable:
            # With these it can compile a kernel that is changed later.
            required = self.metadata.build.requires
            build_data["dependencies"] += [
                one for one in required if one.startswith(building.BUILD_TOOLS)
            ]
        else:
            build_data["force_include"][str(built)] = f"exactsmatch/align/native/{name}"
            build_data["tag"] = f"py3-none-{platforms.PLATFORMS[platform].wheel_tag}"
            build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
