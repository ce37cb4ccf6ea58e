"""The limits that the manual states are the ones in the code."""

import re

import pytest

from foldeq_xl.cards import deck, enumeration, equity, flop_share, nash
from foldeq_xl.catalog import FUNCTIONS, evaluate, kinds
from foldeq_xl.core import domains, icm, sizing, staking
from foldeq_xl.core.budget import FULL
from foldeq_xl.hosts.calc.arguments import MAX_BROADCAST
from foldeq_xl.hosts.excel.com_values import MAX_TEXT_IN_ARRAY
from foldeq_xl.review.intake.biggest import MOST_POTS
from foldeq_xl.review.mistakes import pot_prices, pot_verdicts, preflop_verdicts
from foldeq_xl.review.mistakes.pot_check import LISTED, USUAL_POTS
from foldeq_xl.review.mistakes.preflop_check import MOST_SOLVED
from foldeq_xl.review.mistakes.shove_check import MAX_SOLVED
from foldeq_xl.review.mistakes.shove_verdicts import SMALLEST_LOSS
from foldeq_xl.review.play.record import IDLE_HANDS
from foldeq_xl.review.play.short_stacks import DEEPEST
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.sources import limits as review
from foldeq_xl.review.statistics import findings, groups
from foldeq_xl.solvers.lock_rows import MAX_LOCKS
from foldeq_xl.solvers.postflop.plans import BUCKETED, EXACT, ONE_STREET
from foldeq_xl.solvers.preflop import following, learning, typical
from foldeq_xl.solvers.push_fold import api as push_fold
from foldeq_xl.solvers.table import naming
from tests.tools import ROOT

MB = 1_000_000
STATED = {
    "model.md": [
        f"Any number | {domains.LARGEST:.0e}".replace("+", ""),
        f"as many) | {kinds.MAX_CELLS:,};",
        f"gets its own answer | {evaluate.MAX_RANGE_TEXT:,} characters",
        f"one argument | {kinds.MAX_CELLS:,} |",
        f"best bets in one formula | {FULL // sizing.WORK_PER_POINT:,} |",
        f"times the players | {FULL // push_fold._USUAL_WORK} |",
        f"Players in ICM | {icm.MAX_PLAYERS:,} |",
        f"| {FULL // icm._WORK_PER_ANSWER:,}, or {FULL // icm._WORK_PER_PLAYER:,} divided by",
        f"from cells | {kinds.ShareTable._MAX_PLAYERS} |",
        f"`BLUFF_CONFIDENCE` | {domains.COUNT.high:,} |",
        f"sizing functions | {sizing.DEEPEST:,.0f} pots",
    ],
    "ranges.md": [
        f"Up to {enumeration.MAX_PREFLOP_HANDS:,} deals divided by the players",
        f"Up to {enumeration.MAX_POSTFLOP_DEALS:,} deals",
        f"at most {enumeration.MAX_POSTFLOP_HANDS // 1_000_000} million",
        f"Above {equity.MAX_ERROR:.0%},",
        f"| {deck.LONGEST_TEXT:,} characters",
        f"Players | {equity.MAX_PLAYERS} |",
        f"| {enumeration.MAX_MATCHUPS_WITH_DEAD:,} matchups",
        f"Nash stack | {nash.NASH_STACK.high}bb",
    ],
    "preflop.md": [
        f"usually under {learning.WANTED_GAP:.1%} of the pot. Over {learning.WORST_GAP:.0%},",
        f"under {following.RARE:.0%} of hands, or {following.VERY_RARE:.1%} for",
        f"within {flop_share.CLOSE:.0%} of the pot as close",
        f"a limper has about the top {typical.LIMP:.0%}",
    ],
    "postflop.md": [
        f"at most {ONE_STREET:.2%} of the pot",
        f"{EXACT:.1%} from the turn",
        f"over {BUCKETED:.0%} of the pot",
        f"up to {MAX_LOCKS} rows",
    ],
    "tournaments.md": [
        f"2 to {naming.MAX_PLAYERS} stacks",
        f"aims for {push_fold.WANTED_GAP:.4%}",
        f"still above {push_fold.WORST_GAP:.2%}",
        f"a markup of {staking.MARKUP.low} or less or over {staking.MARKUP.high}",
        f"a `roi` over {staking.ROI.high:,.0%}",
    ],
    "mistakes.md": [
        f"one raise | {preflop_verdicts.MARGIN:.0%} of the pot",
        f"a re-raise | {preflop_verdicts.AGAINST_A_RERAISE:.0%} |",
        f"several opponents | {preflop_verdicts.MULTIWAY:.0%} |",
        f"is assumed | {preflop_verdicts.ASSUMED:.0%} |",
        f"up to {MOST_SOLVED} spots",
        f"the {USUAL_POTS} biggest heads-up pots",
        f"asks for up to {MOST_POTS},",
        f"keeping {pot_prices.KEPT:.0%} of every hand",
        *(
            f"over {pot_verdicts.MARGINS[street]:.0%} of the pot, "
            f"or {pot_verdicts.MARGINS[Street.RIVER]:.0%} on the river"
            for street in (Street.FLOP, Street.TURN)
        ),
        f"under {pot_prices.RARE:.0%} of a range | {pot_prices.IN_DOUBT} times",
        f"on this street | {pot_prices.AFTER_A_RARE_LINE} times",
        f"A further {pot_verdicts.FOR_VALUE} times",
        f"at {DEEPEST}bb effective or less",
        f"The newest {MAX_SOLVED:,} are solved",
        f"under {SMALLEST_LOSS} bb",
        f"in {IDLE_HANDS} hands running",
    ],
    "findings.md": [
        f"needs {findings.FEWEST_CASES} cases",
        f"under {findings.CLEAR:.1%}, or {findings.LIKELY:.0%},",
    ],
    "review-columns.md": [f"the {LISTED} biggest pots"],
    "review.md": [
        f"to judge; {USUAL_POTS} by default",
        f"needs {groups.MIN_HANDS} hands",
        f"| {review.MAX_BYTES // MB:,} MB, in {review.MAX_FILES:,} files",
        f"| {review.MAX_ROWS:,} each",
        f"| {review.MAX_LOG_ROWS:,} rows and {review.MAX_BYTES_IN_MEMORY // MB} MB",
    ],
    "calc.md": [f"up to {MAX_BROADCAST} cells"],
    "hosts.md": [f"allows {MAX_TEXT_IN_ARRAY} characters"],
}


def text_of(page):
    return " ".join((ROOT / "docs" / page).read_text(encoding="utf-8").split())


@pytest.mark.parametrize("page", STATED)
def test_a_page_states_the_limits_in_force(page):
    assert [limit for limit in STATED[page] if limit not in text_of(page)] == []


def test_every_lower_limit_on_a_spill_is_stated():
    row = re.search(r"as many\) \|(.+?)\|", text_of("model.md"))[1]
    stated = {
        name: int(cells.replace(",", ""))
        for cells, names in re.findall(r"([\d,]+) for ([^;]+)", row)
        for name in re.findall(r"`(\w+)`", names)
    }
    lower = {name: f.max_cells for name, f in FUNCTIONS.items() if f.max_cells < kinds.MAX_CELLS}
    assert stated == lower
