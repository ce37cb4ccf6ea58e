"""Poker maths for people who think in spreadsheets."""

__version__ = "0.1.0"
