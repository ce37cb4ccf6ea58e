from foldeq_xl.hosts.reference import reference_page
from tests.tools import ROOT


def test_the_committed_reference_is_not_stale():
    committed = (ROOT / "docs" / "functions.md").read_text(encoding="utf-8")
    assert committed == reference_page(), "run: foldeq functions --markdown > docs/functions.md"


def test_examples_are_worked_out():
    assert "`=FE_CRIT(40, 30, 25%)` gives 11.1%." in reference_page()
