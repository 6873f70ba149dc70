"""Loads the kernels as machine code, compiling them the first time.

Importing numba takes longer than scoring a few thousand pairs, so numba's own cache is no help to
a short command. Its output is kept as an object file, which llvmlite alone can load.
"""

import contextlib
import ctypes
import functools
import hashlib
import os
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm
import platformdirs

ENTRY = "exactsmatch_run"
_HERE = Path(__file__).parent.parent
_loading = threading.Lock()


def cache_file() -> Path:
    digest = hashlib.sha256(f"{llvmlite.__version__} {llvm.get_process_triple()}".encode())
    for source in [_HERE / "native/compiler.py", *sorted(_HERE.glob("kernels/*.py"))]:
        digest.update(source.read_bytes())
    folder = os.environ.get("EXACTSMATCH_CACHE_DIR") or platformdirs.user_cache_dir("exactsmatch")
    return Path(folder, f"kernels-{digest.hexdigest()[:20]}.o")


def target_machine() -> llvm.TargetMachine:
    """The baseline processor of this architecture, so that machines can share a cache."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(opt=3, jit=True)


def _object_code() -> bytes:
    path = cache_file()
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        checksum, code = stored[:32], stored[32:]
        if hashlib.sha256(code).digest() == checksum:
            return code
    from .compiler import compile_kernels

    code = compile_kernels(ENTRY, target_machine())
    # Without a writable cache the only loss is compiling again next time.
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(path)
    return code


@functools.cache
def _load() -> tuple[llvm.ExecutionEngine, Callable[[int, int], None]]:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(_object_code()))
    engine.finalize_object()
    signature = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
    # The engine owns the code, so it stays referenced beside the function.
    return engine, signature(engine.get_function_address(ENTRY))


def kernel() -> Callable[[int, int], None]:
    """`kernels.entry.run`, taking addresses. It runs without the interpreter lock."""
    with _loading:
        return _load()[1]
