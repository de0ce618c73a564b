"""Hold kernels to one of their two ways of running."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from wikivec import compiling


def compiled_kernels():
    return patch.object(compiling, "INTERPRETED_CHARACTERS", -1)


@contextmanager
def plain_kernels():
    def call(kernel, *arguments):
        with np.errstate(over="ignore"):
            return kernel._plain(*arguments)

    with patch.object(compiling.Kernel, "__call__", call):
        yield
