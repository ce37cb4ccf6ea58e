"""Common spots before the flop, solved in advance by scripts/build_solved_games.py.

Workbooks are built from these, so that they come out the same on every machine, and a review holds
each decision against the nearest. Lite does not carry them.
"""
