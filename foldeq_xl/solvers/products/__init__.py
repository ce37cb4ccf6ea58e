"""Matrix products that are quick in Pyodide too.

There numpy has no BLAS and multiplies one number at a time, which would be half of a solve.
`kernel.cpp` is ten times as quick. It adds in the same order, and so gives the very same numbers.
"""

import ctypes
import struct
import sys
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.floating[Any]]

_FEW_MULTIPLICATIONS = 50_000
"""With no more than this, numpy has finished before the kernel could be called."""
_VECTOR_BYTES = 16


def _by_kernel(left: NDArray[Any], right: NDArray[Any], /, out: Array | None = None) -> Array:
    """As `np.matmul`, for matrices or stacks of them. Each row of ``out`` must be contiguous."""
    (rows, terms), columns = left.shape[-2:], right.shape[-1]
    stack = max(left.shape[:-2], right.shape[:-2])
    matrices, dtype = stack[0] if stack else 1, np.result_type(left, right)
    if (
        matrices * rows * terms * columns <= _FEW_MULTIPLICATIONS
        or columns * dtype.itemsize < _VECTOR_BYTES
        or not (kernel := _kernels().get(dtype))
    ):
        return np.matmul(left, right, out=out)
    # The kernel checks nothing, and could write anywhere.
    assert right.shape[-2] == terms and len(stack) <= 1
    assert {left.shape[:-2], right.shape[:-2]} <= {(), (1,), stack}
    out = np.empty((*stack, rows, columns), dtype) if out is None else out
    assert (out.shape, out.dtype, out.strides[-1]) == ((*stack, rows, columns), dtype, out.itemsize)

    arrays = _with_contiguous_rows(left, dtype), _with_contiguous_rows(right, dtype), out
    stacks = b"".join(map(_as_a_stack, arrays))
    kernel(stacks + struct.pack("4i", matrices, rows, terms, columns))
    return out


def _with_contiguous_rows(array: NDArray[Any], dtype: np.dtype[Any]) -> Array:
    is_ready = array.dtype == dtype and array.strides[-1] == array.itemsize
    return array if is_ready else array.astype(dtype, order="C")


def _as_a_stack(array: Array) -> bytes:
    """The kernel's `Stack`. A single matrix stands for every matrix of a stack."""
    matrix_step = array.strides[0] if array.ndim == 3 and len(array) > 1 else 0
    steps = matrix_step // array.itemsize, array.strides[-2] // array.itemsize
    return struct.pack("Pii", array.ctypes.data, *steps)


@cache
def _kernels() -> dict[np.dtype[Any], Callable[[bytes], object]]:
    """None in a browser that has no vector instructions."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "kernel.so")
        path.write_bytes(bytes.fromhex((files(__package__) / "kernel.txt").read_text("ascii")))
        try:
            library = ctypes.CDLL(str(path))
        except OSError:
            return {}
    kernels = {np.dtype(name): library[name] for name in ("float32", "float64")}
    for kernel in kernels.values():
        kernel.restype = None
    return dict(kernels)


product: Callable[..., NDArray[Any]] = _by_kernel if sys.platform == "emscripten" else np.matmul
