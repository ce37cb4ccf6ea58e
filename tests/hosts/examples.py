"""Each function's example, worked by the core with no cell layer in between."""

import numpy as np


def work_example(function):
    given = zip(function.args, function.example.args, strict=False)
    return function.compute(**{arg.name: value for arg, value in given if value is not None})


def assert_matches_core(function, shown, no_answer="#N/A"):
    """``shown`` is a host's answer: one value, a list or rows."""
    expected = work_example(function)
    if isinstance(expected, str):
        assert shown == expected
        return
    if function.returns.columns:
        headings, *rows = shown
        assert list(headings) == [column.heading for column in expected.columns]
        for cells, values in zip(zip(*rows, strict=True), expected, strict=True):
            if values.dtype == object:
                assert [cell or "" for cell in cells] == list(values)
            else:
                _assert_close([np.nan if cell in ("", None) else cell for cell in cells], values)
        return
    cells = np.array(shown, object)
    cells[cells == no_answer] = np.nan
    _assert_close(np.squeeze(cells.astype(float)), expected)


def _assert_close(shown, expected):
    np.testing.assert_allclose(shown, expected, rtol=1e-12, atol=1e-12)
