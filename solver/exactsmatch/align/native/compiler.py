"""Compiles the kernels with numba into an object file that needs nothing of numba to run."""

import importlib
import inspect
import pkgutil
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.extending import intrinsic, overload, register_jitable

from .. import kernels
from ..kernels import entry, memory

# No reference counting and no division checks, so no call into numba's runtime is left.
_FLAGS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _advance(_context: Any, pointer: Any, offset: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.gep(arguments[0], [arguments[1]])

    return pointer(pointer, numba.types.intp), generate


def _register_kernels() -> None:
    advance = intrinsic(_advance)
    overload(memory.window, jit_options=_FLAGS, strict=False)(
        lambda table, start, size: lambda table, start, size: advance(table, start)
    )
    for found in pkgutil.iter_modules(kernels.__path__):
        module = importlib.import_module(f"{kernels.__name__}.{found.name}")
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not memory.window:
                register_jitable(**_FLAGS)(function)


def compile_kernels(name: str, machine: llvm.TargetMachine) -> bytes:
    _register_kernels()
    table = numba.types.CPointer(numba.types.int32)
    compiled = numba.cfunc(numba.types.void(table, table), _nrt=False, error_model="numpy")(
        entry.run
    )
    module = llvm.parse_assembly(compiled.inspect_llvm())
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = name
        elif not function.is_declaration:
            function.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    needed = [function.name for function in module.functions if function.is_declaration]
    if unresolved := [symbol for symbol in needed if not symbol.startswith("llvm.")]:
        raise RuntimeError(f"numba {numba.__version__} left calls to its runtime: {unresolved}")
    code: bytes = machine.emit_object(module)
    return code
