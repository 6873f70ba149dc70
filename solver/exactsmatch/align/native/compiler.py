"""Turns the kernels into a shared library that needs nothing else to run. `building` runs this.

numba translates the Python into LLVM's intermediate code, llvmlite compiles that for a platform,
and Zig's linker makes a library of it. All three come as wheels, so no C compiler is needed.
"""

import importlib
import inspect
import os
import pkgutil
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.extending import intrinsic, overload, register_jitable

from .. import kernels
from ..kernels import entry, memory
from .naming import ENTRY, file_name
from .platforms import PLATFORMS, Platform

# No reference counting and no division checks, so no call into numba's runtime is left.
_FLAGS = {"_nrt": False, "error_model": "numpy"}
# LLVM would otherwise call the C library to fill a table, and on Windows to grow the stack.
_FREESTANDING = 'nounwind "no-builtins" "probe-stack"="inline-asm"'


def intermediate_code() -> str:
    """The kernels for any 64-bit processor, with `ENTRY` as the only function seen from outside."""
    _register_kernels()
    table = numba.types.CPointer(numba.types.int32)
    compiled = numba.cfunc(numba.types.void(table, table), **_FLAGS)(entry.run)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = ENTRY
        elif not function.is_declaration:
            function.linkage = "internal"
    for variable in module.global_variables:
        if not variable.is_declaration:
            variable.linkage = "internal"
    # llvmlite has no call that sets these attributes.
    return re.sub(r"(?m)^(define .*) \{$", rf"\1 {_FREESTANDING} {{", str(module))


def _register_kernels() -> None:
    flags = _FLAGS | {"no_cfunc_wrapper": True}
    advance = intrinsic(_advance_pointer)
    overload(memory.window, jit_options=flags, strict=False)(
        lambda table, start, size: lambda table, start, size: advance(table, start)
    )
    for found in pkgutil.iter_modules(kernels.__path__):
        module = importlib.import_module(f"{kernels.__name__}.{found.name}")
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not memory.window:
                register_jitable(**flags)(function)


def _advance_pointer(
    _context: object, pointer: numba.types.Type, _offset: object
) -> tuple[object, Callable[..., ir.Value]]:
    """What `memory.window` compiles to, in the form that `intrinsic` takes."""

    def generate(
        _context: object, builder: ir.IRBuilder, _signature: object, arguments: list[ir.Value]
    ) -> ir.Value:
        return builder.gep(arguments[0], [arguments[1]])

    return pointer(pointer, numba.types.intp), generate


def object_code(code: str, platform: Platform) -> bytes:
    """Machine code for the platform's oldest processors, so that one wheel serves them all."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(platform.llvm_triple)
    machine = target.create_target_machine(opt=3, reloc="pic", codemodel="small")
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = platform.llvm_triple, str(machine.target_data)
    module.get_function(ENTRY).storage_class = "dllexport"
    # Only the second run sees that no kernel raises, and drops numba's code for exceptions.
    for _ in range(2):
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        builder = llvm.create_pass_builder(machine, tuning)
        builder.getModulePassManager().run(module, builder)
    needed = [function.name for function in module.functions if function.is_declaration]
    if unresolved := [symbol for symbol in needed if not symbol.startswith("llvm.")]:
        raise RuntimeError(f"numba {numba.__version__} left calls to its runtime: {unresolved}")
    return bytes(machine.emit_object(module))


def link(code: bytes, platform: Platform, library: Path) -> None:
    """Write the shared library. Zig's other files go into the same folder."""
    folder = library.parent
    (folder / "kernels.o").write_bytes(code)
    flags = ["-dynamic", "-fno-compiler-rt", "-fno-entry", "-fstrip", "-O", "ReleaseFast"]
    subprocess.run(
        [
            *(sys.executable, "-m", "ziglang", "build-lib", "kernels.o", *flags),
            *("-target", platform.zig_target, f"-femit-bin={library.name}"),
        ],
        cwd=folder,
        env=os.environ | {"ZIG_GLOBAL_CACHE_DIR": "cache", "ZIG_LOCAL_CACHE_DIR": "cache"},
        check=True,
    )


def main(folder: str, *platforms: str) -> None:
    """Write the library of each platform, by its name, into the folder."""
    code = intermediate_code()
    for name in platforms:
        link(object_code(code, PLATFORMS[name]), PLATFORMS[name], Path(folder, file_name(name)))


if __name__ == "__main__":
    main(*sys.argv[1:])
