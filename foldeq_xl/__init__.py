"""Poker maths for people who think in spreadsheets.

Every cell function is here under its lower-case name, with numpy broadcasting and exceptions.
"""

from foldeq_xl.cards import *
from foldeq_xl.cards.reraises import *
from foldeq_xl.core.bankroll import *
from foldeq_xl.core.betting import *
from foldeq_xl.core.errors import *
from foldeq_xl.core.icm import *
from foldeq_xl.core.sizing import *
from foldeq_xl.core.swaps import *

__version__ = "0.1.0"
