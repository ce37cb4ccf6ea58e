"""The WebAssembly kernel, in Pyodide, against numpy's own products there."""

import json
import shutil
import subprocess

import pytest

from tests.tools import ROOT, need

RUN = """
const [fetched, root, code] = process.argv.slice(1);
const { readdirSync } = await import("node:fs");
const { pathToFileURL } = await import("node:url");
const { loadPyodide } = await import(pathToFileURL(`${fetched}/node_modules/pyodide/pyodide.mjs`));
const python = await loadPyodide();
const wheel = readdirSync(fetched).find((name) => name.endsWith(".whl"));
await python.loadPackage(`${fetched}/${wheel}`, { messageCallback: () => {} });
python.mountNodeFS("/project", root);
python.runPython(code);
"""
COMPARE = """
import itertools, json, sys
sys.dont_write_bytecode = True
sys.path.append("/project")
import numpy as np
from foldeq_xl.solvers import products

products._FEW_MULTIPLICATIONS = 0
random = np.random.default_rng(0)
layouts = {
    "plain": lambda array: array,
    "by column": lambda array: array.swapaxes(-1, -2).copy().swapaxes(-1, -2),
    "backwards": lambda array: array[..., ::-1, :],
    "part of a wider": lambda array: np.concatenate([array, array], -1)[..., : array.shape[-1]],
}
stacks = [((), ()), ((3,), (3,)), ((3,), ()), ((), (3,)), ((3,), (1,)), ((1,), (3,))]
wrong = []
for case in itertools.product(
    ["ff", "dd", "fd"], layouts, stacks, [1, 2, 5], [1, 7], [1, 2, 3, 4, 5, 16, 17, 35]
):
    types, layout, (lefts, rights), rows, terms, columns = case
    left = layouts[layout](random.normal(size=(*lefts, rows, terms)).astype(types[0]))
    right = layouts[layout](random.normal(size=(*rights, terms, columns)).astype(types[1]))
    expected, found = left @ right, products.product(left, right)
    framed = np.zeros((*expected.shape[:-2], rows + 2, columns + 2), expected.dtype)
    products.product(left, right, out=framed[..., 1:-1, 1:-1])
    frame = [(0, 0)] * (expected.ndim - 2) + [(1, 1)] * 2
    is_same = np.array_equal(found, expected) and found.dtype == expected.dtype
    if not (is_same and np.array_equal(framed, np.pad(expected, frame))):
        wrong.append(case)
print(json.dumps({"kernels": products._kernels.cache_info().hits and len(products._kernels()),
                  "wrong": wrong[:5]}))
"""


@pytest.mark.host
def test_the_kernel_gives_numpys_numbers_and_writes_nothing_beyond_them():
    node, fetched = need("Node", shutil.which("node")), ROOT / "build/lite"
    need("Pyodide (bash .ci/lite)", (fetched / "node_modules/pyodide").is_dir())
    command = [node, "--input-type=module", "--eval", RUN, fetched, ROOT, COMPARE]
    run = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr[-3000:]
    assert json.loads(run.stdout) == {"kernels": 2, "wrong": []}
