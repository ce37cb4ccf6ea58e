"""Totals and rates over the rows of a review. Kinds of money and variants are kept apart."""
