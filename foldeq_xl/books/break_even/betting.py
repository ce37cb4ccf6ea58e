"""The first sheet: a bet or raise, against the best way of not making it."""

from typing import NamedTuple

from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form, amount_text, given, or_else, percent_text
from foldeq_xl.catalog.betting import CALL_EV, CALLED_EV, EQ_CRIT, FE_CRIT, FOLDEQ_EV, MDF, POT_ODDS
from foldeq_xl.catalog.formula import IF, TRUE, Expr, cases, join, xl

RAKE_NOTE = "chips, not a percentage: 5% of a pot of 100 is 5"

_NEVER = "none will do"
_REALISED, _FACED = Expr("realised_equity"), Expr("bet_faced")
_EV, _CALLED_EV, _PASSIVE_EV = Expr("bet_ev"), Expr("ev_when_called"), Expr("passive_ev")
_TO_BEAT = xl.MAX(_PASSIVE_EV, 0)
_BREAK_EVEN = Expr("folds_needed")
# The details, which are asked below the answer that uses them.
_CALL, _REALISATION = Expr("villain_call"), Expr("realisation")
_RAKE_CALLED, _RAKE_FOLDED = Expr("rake_called"), Expr("rake_folded")
_RAKE_PASSIVE = Expr("rake_passive")


class _Inputs(NamedTuple):
    """The inputs, with defaults filled in. "Passive" is checking, or calling if facing a bet."""

    pot: Expr
    bet: Expr
    folds: Expr
    equity: Expr
    typed_passive_equity: Expr
    realisation: Expr
    call: Expr
    rake_called: Expr
    rake_folded: Expr
    rake_passive: Expr

    @property
    def details(self) -> tuple[Expr, Expr, Expr]:
        """The last three arguments of the betting functions."""
        return self.call, self.rake_called, self.rake_folded


def add_page(book: Book) -> None:
    page = book.page(
        "Calculator",
        "Should I bet, and how often must it work?",
        "Type a spot into the cream cells. Use any one unit: chips, big blinds or money.",
        [34, 14, 70],
    )
    form = Form(page, "spot")
    spot = _ask(form)
    problem_line = form.line()
    _answer(form, spot)
    _ask_details(form, spot)
    form.end_inputs(problem_line)
    _against_folding(form, spot)
    _villains_side(form, spot)
    page.print_on_one_page()


def _ask(form: Form) -> _Inputs:
    form.heading("The spot")
    pot = form.ask(
        "pot", "Pot", 40, inputs.POSITIVE_CHIPS, "chips in the middle, with any bet you face"
    )
    bet = form.ask(
        "bet",
        "Bet",
        30,
        inputs.POSITIVE_CHIPS,
        "chips you add now. If it is a raise, see Details below",
    )
    folds = form.ask("fold_equity", "Villain's fold rate", 0.4, inputs.SHARE, "your estimate")
    equity = form.ask(
        "equity", "Equity when called", 0.25, inputs.SHARE, "for a pure bluff, 0% here and below"
    )
    passive_equity = form.ask(
        "passive_equity",
        "Equity if you check or call",
        0.25,
        inputs.SHARE,
        "against villain's whole range; blank means the same as when called",
        optional=True,
    )
    call, realisation = or_else(_CALL, bet), or_else(_REALISATION, 1)
    rakes = _RAKE_CALLED, _RAKE_FOLDED, or_else(_RAKE_PASSIVE, _RAKE_FOLDED)
    return _Inputs(pot, bet, folds, equity, passive_equity, realisation, call, *rakes)


def _ask_details(form: Form, spot: _Inputs) -> None:
    def chips(name: Expr, label: str, example: float | None, note: str) -> None:
        form.ask(name, label, example, inputs.CHIPS, note, optional=True)

    form.line()
    form.heading("Details, which may be left blank")
    chips(_CALL, "Villain's call", None, "chips; blank means the bet. Fill it in if you raise")
    chips(_RAKE_CALLED, "Rake when called", 0, RAKE_NOTE)
    chips(_RAKE_FOLDED, "Rake on a fold", 0, "chips")
    chips(_RAKE_PASSIVE, "Rake if you check or call", None, "chips; blank means the rake on a fold")
    form.ask(
        _REALISATION,
        "Equity realisation",
        1,
        inputs.Between(0.01, 2, theme.WHOLE_PERCENT),
        "100% when all in; less if later bets may push you out",
        optional=True,
    )
    pot, bet = spot.pot, spot.bet
    uncovered = "The bet is more than villain can match. Count only the effective stack."
    form.require_not(bet - spot.call > pot, uncovered)
    form.require_not(spot.rake_called >= pot + bet, "Rake when called must be less than the pot.")
    form.require_not(spot.rake_folded >= pot, "Rake on a fold must be less than the pot.")
    form.require_not(
        xl.OR(spot.rake_passive < spot.rake_folded, spot.rake_passive >= pot),
        "Rake if you check or call must be at least the rake on a fold, and less than the pot.",
    )


def _answer(form: Form, spot: _Inputs) -> None:
    form.heading("The answer")
    verdict_line = form.line()
    needed = _folds_needed(form, spot)
    ev = FOLDEQ_EV.cell(spot.pot, spot.bet, spot.folds, _REALISED, *spot.details)
    form.show(_EV, "EV of the bet", ev, theme.SIGNED, "chips, at your estimate of the fold rate")
    equity = xl.MIN(1, or_else(spot.typed_passive_equity, spot.equity) * spot.realisation)
    passive = CALL_EV.cell(spot.pot, _FACED, equity, spot.rake_passive)
    note = "chips; calling if you face a bet. Folding is worth 0"
    form.show(_PASSIVE_EV, "EV of checking or calling", passive, theme.SIGNED, note)
    gain = form.show(
        "gain",
        "Gain from betting",
        xl.ROUND(_EV - _TO_BEAT, 9),
        theme.SIGNED,
        "chips, over the best of checking, calling and folding",
        key=True,
    )
    form.verdict("verdict", _verdict(spot.folds, gain, needed), line=verdict_line)

    caution = IF(
        xl.AND(given(spot.typed_passive_equity), spot.typed_passive_equity >= spot.equity),
        "",
        "Villain's weakest hands fold, so you usually have more equity if you check or call than "
        "when your bet is called. With that equity blank or too low, the bet may look better than "
        "it is.",
    )
    form.caution("caution", caution)


def _folds_needed(form: Form, spot: _Inputs) -> Expr:
    """The two thresholds together, as they are easily confused. Returns the one to act on."""
    won = spot.pot - spot.rake_folded
    to_gain = cases(
        (xl.ROUND(_CALLED_EV - _TO_BEAT, 9) >= 0, 0),
        (won <= _TO_BEAT, _NEVER),
        otherwise=(_TO_BEAT - _CALLED_EV) / (won - _CALLED_EV),
    )
    note = "the one to act on. Facing a bet, to beat both calling and folding"
    label = "Folds needed to beat checking"
    to_gain = form.show("folds_to_gain", label, to_gain, theme.PERCENT, note, key=True)
    form.show(
        _BREAK_EVEN,
        "Folds needed to beat folding",
        FE_CRIT.cell(spot.pot, spot.bet, _REALISED, *spot.details),
        theme.PERCENT,
        "break-even, as FE_CRIT gives: enough only if you would otherwise win nothing",
    )
    return to_gain


def _verdict(folds: Expr, gain: Expr, needed: Expr) -> Expr:
    def word(facing_none: str, call: str, fold: str) -> Expr:
        return cases((_FACED.equals(0), facing_none), (_PASSIVE_EV > 0, call), otherwise=fold)

    action = cases(
        (gain > 0, IF(_FACED > 0, "Raise.", "Bet.")),
        (gain < 0, word("Check.", "Call.", "Fold.")),
        otherwise="A tie.",
    )
    betting, other = IF(_FACED > 0, "raising", "betting"), word("checking", "calling", "folding")
    worth = join(
        betting, " is worth ", amount_text(_EV), " and ", other, " ", amount_text(_TO_BEAT)
    )
    threshold = cases(
        (needed.equals(_NEVER), "No fold rate makes it better."),
        (needed.equals(0), "It needs no folds."),
        otherwise=join(
            *("To beat ", other, ", villain must fold more than "),
            *(percent_text(needed), " of the time."),
        ),
    )
    return join(action, " At ", percent_text(folds), " folds, ", worth, ". ", threshold)


def _against_folding(form: Form, spot: _Inputs) -> None:
    pot, bet = spot.pot, spot.bet
    form.line()
    form.heading("Breaking even: the bet against giving up the pot")
    form.show("most_calls", "The most villain may call", 1 - _BREAK_EVEN, theme.PERCENT)
    equity = EQ_CRIT.cell(pot, bet, spot.folds, *spot.details) / spot.realisation
    form.show(
        "equity_needed",
        "Equity needed to break even",
        IF(xl.IFERROR(equity > 1, TRUE), _NEVER, equity),
        theme.PERCENT,
        "at your estimate of the fold rate, before realisation",
    )
    called = CALLED_EV.cell(pot, bet, _REALISED, spot.call, spot.rake_called)
    form.show(_CALLED_EV, "EV when called", called, theme.SIGNED, "chips")
    realised = xl.MIN(1, spot.equity * spot.realisation)
    form.show(_REALISED, "Realised equity when called", realised, theme.PERCENT)
    faced = xl.MAX(0, bet - spot.call)
    form.show(_FACED, "The bet you face", faced, theme.CHIPS, "chips: your bet less villain's call")


def _villains_side(form: Form, spot: _Inputs) -> None:
    form.line()
    form.heading("Villain's side of this bet")
    odds = form.show(
        "villain_pot_odds",
        "Pot odds",
        POT_ODDS.cell(spot.pot + spot.bet, spot.call, spot.rake_called),
        theme.PERCENT,
        "the equity villain needs to call",
    )
    form.show(
        "villain_defence",
        "Minimum defence",
        MDF.cell(spot.pot - spot.rake_folded, spot.bet),
        theme.PERCENT,
        "if villain continues less often, a pure bluff profits",
    )
    note = "of your river bets; with more bluffs, villain profits by calling"
    form.show("bluff_share", "Bluff share", odds, theme.PERCENT, note)
