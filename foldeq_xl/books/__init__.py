"""The ready-made workbooks: one module each, over a shared kit."""

from collections.abc import Callable

from foldeq_xl.books import break_even, cold_bluff
from foldeq_xl.books.kit.book import Book

WORKBOOKS: dict[str, Callable[[], Book]] = {
    "break_even.xlsx": break_even.build,
    "cold_bluff.xlsx": cold_bluff.build,
}
