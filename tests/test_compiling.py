import os
import subprocess
import sys
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel_modes import compiled_kernels, plain_kernels

import wikivec
from wikivec import compiling

PIECES = [
    "长江",
    "艾薩克·牛頓",
    "《苹果》",
    "线性代数",
    "的",
    "Linux",
    "C++",
    " ",
    "\n",
    "3.14",
    "it's",
    "é",
    "😀",
    "𠀀",
    "\u200b",
]


@pytest.fixture(scope="module")
def tokenizer(demo_run):
    return wikivec.load(demo_run).artifacts.tokenizer


@given(
    st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join), max_size=3)
)
def test_interpreted_kernels_give_the_tokens_of_compiled_ones(tokenizer, texts):
    found = []
    for way in (compiled_kernels, plain_kernels):
        with way():
            found.append(tokenizer.tokenize(texts))
    assert found[0] == found[1]


def test_short_calls_never_wait_for_the_compiler(monkeypatch):
    release, total = threading.Event(), compiling.compiled(lambda numbers: numbers.sum())
    compile_now = total._compile
    monkeypatch.setattr(total, "_compile", lambda kinds: release.wait() and compile_now(kinds))
    monkeypatch.setattr(compiling, "INTERPRETED_SECONDS", -1)

    def call():
        with compiling.interpreted_if_short(3):
            return total(np.arange(3))

    try:
        assert [type(call()) for _ in range(3)] == [np.int64] * 3
    finally:
        release.set()
    compiling.wait_for_compilers()
    assert type(call()) is int and len(total.signatures) == 1


def test_a_first_search_or_encode_compiles_nothing(demo_run, tmp_path):
    script = (
        "import sys, wikivec; model = wikivec.load(sys.argv[1]);"
        "assert model.search('哪条河流入东海') and model.encode('香蕉的果肉很甜').any()"
    )
    subprocess.run(
        [sys.executable, "-c", script, demo_run],
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        check=True,
    )
    assert list(tmp_path.rglob("*.nbc")) == []


def test_a_missing_cache_is_not_passed_over_in_silence():
    names = {}
    exec("def double(number): return 2 * number", names)  # it has no file to cache beside
    compiling._warn_of_no_cache.cache_clear()
    with pytest.warns(UserWarning, match="NUMBA_CACHE_DIR"):
        assert compiling.compiled(names["double"])(2) == 4
