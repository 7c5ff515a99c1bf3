"""The C kernel as a WebAssembly side module, which Pyodide imports as it would any extension."""

from pathlib import Path

from poker_ai.shipping import tools
from poker_ai.shipping.hooks import PACKAGE

SOURCES = PACKAGE / "kernel" / "c"
_FLAGS = [
    *("-target", "wasm32-wasi"),  # only for its headers: Pyodide lends the C library
    "-mcpu=mvp+simd128+bulk_memory+sign_ext+nontrapping_fptoint+mutable_globals",  # as in Safari 16.4
    *("-O3", "-ffp-contract=off", "-fno-math-errno"),
    *("-fPIC", "-fvisibility=hidden", "-g0", f"-I{SOURCES / 'wasm'}"),
]


def build_kernel(place: Path, work: Path) -> None:
    zig, objects = tools.module("ziglang"), []
    for source in sorted(SOURCES.glob("*.c")):
        objects.append(f"{source.stem}.o")
        tools.run(f"compile {source.name}", *zig, "cc", *_FLAGS, "-c", source, "-o", objects[-1], cwd=work)
    flags = "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-debug"
    tools.run("link the kernel", *zig, "wasm-ld", *flags, *objects, "-o", place, cwd=work)
