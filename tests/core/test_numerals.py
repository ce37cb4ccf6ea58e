import pytest

from foldeq_xl import WrongKindError
from foldeq_xl.core.numerals import quote, read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("40", 40), (" 30 ", 30), ("25%", 0.25), ("12,5%", 0.125), ("12,5 %", 0.125), (".5", 0.5),
        ("1.200", 1.2), ("0,125", 0.125), ("1234,567", 1234.567), ("1,200,000", 1_200_000),
        ("1.200.000", 1_200_000), ("1,200.50", 1200.5), ("1.200,50", 1200.5), ("1'200", 1200),
        ("1\xa0200,5", 1200.5), ("−3", -3), ("+3", 3), ("1e3", 1000),
    ],
)  # fmt: skip
def test_reads(text, number):
    assert read_number("pot", text) == number


@pytest.mark.parametrize(
    "text",
    ["", "%", "abc", "nan", "inf", "1_000", "1/2", "4 0", "1,2,3", "--3", "٤٠", "0x10", "5%%"],
)
def test_refuses(text):
    with pytest.raises(WrongKindError, match="pot must be a number"):
        read_number("pot", text)


def test_an_ambiguous_comma_names_both_readings():
    with pytest.raises(WrongKindError, match=r'pot "1,200" could mean 1200 or 1\.2;'):
        read_number("pot", "1,200")


def test_quotes_are_one_short_printable_line():
    assert quote("a\nb\x00") == '"a b?"'
    assert len(quote("x" * 10_000)) == 42
