"""What the review's About sheet says."""

from foldeq_xl.books.kit.book import BETTING_TERMS
from foldeq_xl.review.mistakes import pot_prices, pot_verdicts, preflop_verdicts
from foldeq_xl.review.mistakes.preflop_check import MOST_SOLVED
from foldeq_xl.review.mistakes.shove_verdicts import SMALLEST_LOSS
from foldeq_xl.review.play.record import IDLE_HANDS
from foldeq_xl.review.play.short_stacks import DEEPEST
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.statistics.findings import CLEAR, LIKELY
from foldeq_xl.review.statistics.groups import MIN_BETS, MIN_HANDS
from foldeq_xl.review.tournaments.returns import FIRST_PRIZE_POWER, MIN_TOURNAMENTS

ABOUT = {
    "Summary": (
        "A mistake is one decision, priced by a solver. A finding is a count over many hands. "
        "Where both call for one change, the larger counts. A habit comes before a one-off.",
        "The interval is 1.96 standard errors either side of bb/100, and needs "
        f"{MIN_HANDS} hands. Rare big pots make it too narrow below a few thousand.",
        "Sheets with nothing to show are hidden, and so is Chart data. To see one, "
        "right-click a sheet's tab and choose Unhide.",
    ),
    "Replay": (
        "Each street of a heads-up pot is solved with the sizes that were bet, starting from both "
        "players' ranges before the flop. They are then narrowed by what was done, keeping "
        f"{pot_prices.KEPT:.0%} of every hand. Cards that were shown never enter a verdict.",
        f"A mistake loses over {pot_verdicts.MARGINS[Street.FLOP]:.0%} of the pot, or "
        f"{pot_verdicts.MARGINS[Street.RIVER]:.0%} on the river. The margin is wider after a line "
        "that the solver seldom plays. Real opponents differ, so a read can overrule any row.",
        "Equity needed is what a call needs to break even if no more is bet: to call ÷ (pot + to "
        "call). Folds needed is what your bet needs as a pure bluff. All are before rake. Equity "
        "in hindsight is against the cards shown, so it does not say whether you played well.",
    ),
    "Preflop check": (
        f"A mistake loses over {preflop_verdicts.MARGIN:.0%} of the pot against folding, or by "
        f"folding; {preflop_verdicts.AGAINST_A_RERAISE:.0%} against a re-raise; and up to "
        f"{preflop_verdicts.ASSUMED:.0%} in a multiway pot or where a range is assumed. An open "
        "limp is one too. Calling against raising is not judged.",
        "Each decision is priced from a like spot that was solved in advance. Those in doubt are "
        f"solved at their own table, the costliest first, up to {MOST_SOLVED} spots.",
        f"Time away is a time-out, or {IDLE_HANDS} hands running without a chip put in. Folds "
        "there are not faulted, nor are they at a final table or late in a satellite.",
        "Chart is what the solver does, or your own chart. To use your own, edit the Charts sheet "
        "of preflop.xlsx and run: foldeq review --ranges preflop.xlsx. Rates from under "
        f"{MIN_BETS} chances are grey.",
    ),
    "Findings": (
        "A count is tested against the nearer edge of its sound range, by the exact binomial test. "
        f"Under {CLEAR:.1%} is Clear, and under {LIKELY:.0%} Likely. One about opponents is "
        "dropped if they played otherwise against you, as are two that call for opposite changes.",
        "A weak spot is a stab, or the first bet after a street with no bet. Air is no "
        "pair and no draw. At stake is a rule of thumb, good for putting findings in order.",
    ),
    "Tournaments": (
        "Cost is all that you paid: fees, rebuys and re-entries too. Won is cash and bounties, and "
        "Tickets are at face value. ROI is profit ÷ cost, without freerolls. In the money leaves "
        "out bounties, where the site tells them from prizes. Totals count a tournament only if "
        "its cost and result are both known. They are fixed: to rebuild them, run: foldeq review",
        f"ROI's interval needs {MIN_TOURNAMENTS} tournaments. Most of a return lies in rare top "
        "prizes, so it reweighs your results at random with one more tournament: lost for the "
        "lower end, won outright for the upper. By a rule of thumb, first prize in buy-ins is the "
        f"entrants to the power {FIRST_PRIZE_POWER}. It does not allow for a spin's jackpot.",
        "Chips are worth less at each level, so they are added up only as big blinds. Those, and "
        "All-in EV, show how you ran and not what it was worth in prizes.",
    ),
    "Shoves": (
        f"A row is a tournament decision at {DEEPEST}bb effective or less, in a pot that is "
        "unopened or holds only all-ins. Stack is yours before posting, or the deepest opponent's "
        "still in if that is less. A bet of half of it or more counts as all in.",
        "All in gains is against folding, in chips, when everyone else plays the push/fold "
        "equilibrium. Opponents who call or shove more widely, or less, change it. For prizes and "
        "bounties, put the hand into PUSH_FOLD_GRID.",
        f"A difference under {SMALLEST_LOSS} bb, or within the solver's error, is Close, and Lost "
        "is then 0. A limp or a small raise is not weighed, though it may beat both plays.",
    ),
    "Fold rates and Opponents": (
        "Break-even is the fold rate that a pure bluff needs: bet ÷ (pot + bet), before rake. For "
        "a group it is the mean. Before the river, a bluff must also beat a check.",
        "Opponents counts heads-up bets only. Where a site hides names, its players are one row.",
        "Counts are fixed figures. To rebuild them, run: foldeq review",
    ),
    "Spots and Facing": (
        *BETTING_TERMS[:2],
        "Bet is capped at what the deepest opponent could match. Villain call is what it costs "
        "to match it, for the opponent who can and has the most in already. Facing leaves out "
        "chips that you could not match. Result is what you won from that decision on.",
        "Folded is Yes when the bet won the pot at once: multiway, everyone folded. With an "
        "opponent already all in, folds cannot win the pot, so the spot is left out of fold rates.",
        "Purpose goes by your cards. Value: top pair or better, unless one card now beats it. "
        "Marginal: any other made hand. Semi-bluff: a draw, with at most a weak pair. Bluff: none "
        "of these. Strength is coarser: any pair with a hole card is a Made hand.",
        "A + above a sheet opens columns that are folded away.",
    ),
    "Hands": (
        "Net is what you took from the hand less what you put in, cash-outs included. Tournament "
        "prizes, bounties and rakeback are not counted. Rake is your share, by what you collected.",
        "Where a site states no rake, it is what the winnings leave of the pot.",
        "All-in EV is your exact share of each pot after rake, less what you put in, when the "
        "betting ended with cards to come and every hand left was shown. Otherwise it equals Net, "
        "as it always does in hi/lo and on two boards.",
        "Stack (bb) is your own, before the blinds and antes. Effective stack (bb) is the band "
        "that Stats goes by: yours, or the largest of your opponents' if that is less.",
        "Action is in big blinds. A statistic is 1 if you did it, 0 if you had the chance and did "
        "not, and empty if you had none, so its average is your rate.",
        "Time is UTC where the history names a time zone that we know; otherwise it is as written.",
    ),
}
