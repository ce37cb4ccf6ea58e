"""Omaha high, where a hand plays exactly two hole cards. docs/omaha.md is the guide."""
