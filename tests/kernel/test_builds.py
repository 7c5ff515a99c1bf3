"""Other builds of the kernel: sanitized, with AVX-512 emulated, and none at all."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from poker_ai import kernel

ROOT = Path(__file__).parents[2]
KERNEL_TESTS = (
    "tests/kernel/test_paths.py",
    "tests/kernel/test_native.py",
    "tests/odds/test_sampled.py",
    "tests/solver/test_solve.py::test_every_c_path_gives_the_same_bits_in_any_slices",
    "tests/solver/test_solve.py::test_a_rivers_exploitability_is_what_the_referee_finds",
)
needs_gcc = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("gcc"), reason="needs GCC on Linux"
)


@pytest.fixture
def copy(tmp_path):
    """The project, with no compiled kernel."""
    for folder in "poker_ai", "tests":
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.pyc")
        )
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


def python(folder, code, **variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("POKER_AI_K", "PYTEST"))}
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, cwd=folder, env=env | variables, capture_output=True, text=True, check=False
    )


def build(copy, *flags):
    package = copy / "poker_ai" / "kernel"
    include = f"-I{sysconfig.get_paths()['include']}"
    command = ["gcc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", include, *flags]
    subprocess.run([*command, *package.glob("c/*.c"), "-o", package / "_native.abi3.so"], check=True)


def assert_tests_pass(copy, selection, best_path, **variables):
    code = f"""
import sys, pytest, poker_ai.kernel._native as native
assert native.__file__.startswith({str(copy)!r}) and native.paths()[0] == {best_path!r}
sys.exit(pytest.main(["-qx", "--capture=sys", "-k", {selection!r}, *{KERNEL_TESTS}]))
"""
    done = python(copy, code, **variables)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[:3000]


@needs_gcc
@pytest.mark.slow
def test_the_kernel_passes_under_address_and_undefined_behaviour_sanitizers(copy):
    library = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    if not os.path.isabs(library) or kernel.available_paths() == ("numpy",):
        pytest.skip("needs libasan, and Python's headers")
    build(copy, "-Og", "-DALWAYS_INLINE=inline", "-fsanitize=address,undefined,float-cast-overflow")
    options = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "halt_on_error=1", "PYTHONMALLOC": "malloc"}
    assert_tests_pass(
        copy, "not numpy and not crowded", kernel.available_paths()[0], LD_PRELOAD=library, **options
    )


@needs_gcc
@pytest.mark.slow
def test_the_avx512_path_passes_when_emulated(copy):
    if kernel.available_paths()[0] != "avx2" or platform.machine() != "x86_64":
        pytest.skip("the other tests run it for real, or it is not built here")
    if not Path("/usr/include/simde").is_dir():
        pytest.skip("needs SIMDe (libsimde-dev)")
    build(
        copy,
        "-Og",
        "-DALWAYS_INLINE=inline",
        "-DKERNEL_EMULATE_AVX512",
        "-Wno-psabi",
        f"-I{copy}/tests/kernel",
    )
    assert_tests_pass(copy, "avx512 or same_samples or same_bits", "avx512")


def test_the_c_sources_use_nothing_that_newer_headers_break_on_python_3_11():
    sources = [path.read_text() for path in (ROOT / "poker_ai/kernel/c").rglob("*.[ch]")]
    assert "PyArg_ParseTuple" in "".join(sources)
    assert not re.findall(r'Py_RETURN_[A-Z]|(?:PyArg_Parse|Py_BuildValue)\w*\([^"]*"[^"]*#', "".join(sources))


@needs_gcc
@pytest.mark.skipif(platform.machine() != "x86_64", reason="asks an x86 processor")
@pytest.mark.parametrize(
    ("lacking", "best"), [(None, "avx512"), ("F", "avx2"), ("BW", "avx2"), ("VL", "avx2")]
)
def test_the_avx512_path_needs_every_extension_that_it_may_hold(tmp_path, lacking, best):
    if "avx512" not in kernel.available_paths():
        pytest.skip("needs a system that saves the AVX-512 registers")
    (tmp_path / "main.c").write_text(PROCESSOR_WITHOUT)
    hidden = f"-DHIDDEN={f'bit_AVX512{lacking}' if lacking else 0}"
    command = ["gcc", hidden, f"-I{ROOT}/poker_ai/kernel/c", "main.c", "-o", "main"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "main"], text=True) == best


PROCESSOR_WITHOUT = """
#include <cpuid.h>
#include <stdio.h>
#undef __cpuid_count
#define __cpuid_count(leaf, part, a, b, c, d) (a = c = d = ~0u, b = ~(unsigned)HIDDEN)
#include "paths.c"
const Path avx512_path = {.name = "avx512"}, avx2_path = {.name = "avx2"}, portable_path = {0};
int main(void) { const Path *paths[MAX_PATHS]; find_paths(paths); fputs(paths[0]->name, stdout); }
"""
USE = """
from poker_ai import kernel
from poker_ai.hands import hand_strength
print(kernel.path(), hand_strength("AsKsQsJsTs"))
"""
ROYAL = kernel.CATEGORY_FLOORS[-1]


def test_with_no_compiled_kernel_the_twin_serves_and_one_warning_says_so(copy):
    done = python(copy, USE)
    assert done.stdout == f"numpy {ROYAL}\n"
    assert done.stderr.count("C kernel was not built") == 1
    assert python(copy, USE, POKER_AI_KERNEL="numpy").stderr == ""
    assert "no portable path" in python(copy, USE, POKER_AI_KERNEL="portable").stderr


@pytest.mark.parametrize("path", kernel.available_paths())
def test_the_environment_forces_a_path(path):
    assert python(ROOT, USE, POKER_AI_KERNEL=path.upper()).stdout == f"{path} {ROYAL}\n"


def test_a_misspelt_path_is_an_error_that_offers_the_nearest(poker_ai_command):
    done = poker_ai_command("equity", "AA", "KK", env={"POKER_AI_KERNEL": "numpi"})
    assert done.returncode == 2
    assert 'Did you mean "numpy"?' in done.stderr
