import io
import zipfile
from dataclasses import astuple
from decimal import Decimal

import pytest

from foldeq_xl.files import FileError
from foldeq_xl.review.intake import gathering
from foldeq_xl.review.intake.gathering import read_contents
from foldeq_xl.review.reading import splitter
from foldeq_xl.review.sources import limits
from foldeq_xl.review.sources.files import find_files
from tests.review.hands import CLASSIC, FLOP_BET, SOUND, STEAL, WINAMAX, stars

OBSERVED = SOUND["a walk"][0].replace("#1:", "#9:")


@pytest.fixture
def review(tmp_path):
    def read(files, heroes=()):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_contents(find_files([tmp_path]), heroes)

    return read


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def ids(review):
    return [result.hand for result in review.results]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_and_line_end(review, encoding, line_end):
    history = WINAMAX.replace("Ann", "Zoé").replace("\n", line_end)
    (result,) = review({"hands": history.encode(encoding)}).results
    assert (result.hero, result.money, result.net) == ("Zoé", "EUR", -30)


def test_joined_files_and_a_stray_byte(review):
    mixed = WINAMAX.encode("utf-8-sig") + stars(STEAL).replace("Ann", "安").encode("utf-8-sig")
    found = review({"mixed": mixed + bytes(4096), "odd": CLASSIC.encode("utf-16") + b"\n"})
    assert [result.hero for result in found.results] == ["Ann", "Ann", "安"]
    assert not found.skipped


def test_folders_archives_and_archives_within_them(review):
    inner = zipped({"c.txt": stars(STEAL, number=3)})
    outer = zipped({"x/b.txt": stars(STEAL, number=2), "inner.zip": inner, "__MACOSX/._b": "junk"})
    found = review({"deep/er/a.txt": stars(STEAL), "export.dat": outer, ".DS_Store": b"\0\1"})
    assert (ids(found), found.skipped) == (["1", "2", "3"], [])


def test_files_that_are_not_histories_are_reported(review):
    sound = zipped({"a.txt": stars(STEAL, number=2) * 50})
    files = {
        "a.txt": stars(STEAL),
        "b.txt": "Dear diary",
        "c.png": bytes(range(256)),
        "d.txt": "",
        "e.zip": sound[: len(sound) // 2],
        "f.rar": b"Rar!\x1a\x07",
        "g.zip": sound[:60] + b"\xff" * 9 + sound[69:],
    }
    found = review(files)
    expected = ["Not a spot log", "Not a text", "empty", "damaged", "other than a zip", "damaged"]
    assert ids(found) == ["1"]
    assert all(words in s.reason for words, s in zip(expected, found.skipped, strict=True))


def test_a_cut_off_hand_is_reported_by_line_and_the_next_is_read(review):
    first, cut = stars(STEAL), stars(FLOP_BET, number=2).partition("checks")[0]
    found = review({"a.txt": first + cut + stars(STEAL, number=3)})
    (skipped,) = found.skipped
    assert ids(found) == ["1", "3"]
    assert (skipped.line, skipped.hand) == (first.count("\n") + 1, "2")
    assert skipped.file.endswith("a.txt") and "cut off" in skipped.reason


def test_hands_without_a_first_line_are_reported(review):
    headless = stars(FLOP_BET).partition("\n")[2]
    found = review({"a.txt": "\n".join([headless, stars(STEAL), headless, headless])})
    assert [result.net for result in found.results] == [3]
    assert [skipped.line for skipped in found.skipped] == [1, 39, 60]


def test_hands_that_straddle_the_pieces_of_a_long_file(review, monkeypatch):
    monkeypatch.setattr(splitter, "_CHUNK_SIZE", 150)
    history = "".join(stars(STEAL, number=n) for n in range(1, 30)) + stars("", number=30)
    found = review({"a.txt": history})
    assert len(found.results) == 29
    assert found.skipped[0].line == 29 * stars(STEAL).count("\n") + 1


def test_a_hand_seen_twice_counts_once_but_a_shared_id_does_not_hide_another(review):
    hand = stars(STEAL, number=601)
    namesake = stars(STEAL, number=601, stacks=(70, 80, 90), time="2020/01/01 1:00:00 ET")
    found = review({"a.txt": hand + hand, "b.txt": hand + CLASSIC + namesake})
    assert (ids(found), found.duplicates) == (["601"] * 3, 2)


def test_hands_come_in_time_order_across_time_zones(review):
    new_york = stars(STEAL, time="2023/11/14 18:00:00 ET")  # 23:00 UTC
    assert ids(review({"a.txt": new_york + WINAMAX})) == ["12-3-1700000000", "1"]


def test_hero_has_a_name_on_each_site_and_keeps_it_where_no_cards_are_dealt(review):
    later = stars(STEAL.replace("to Ann [", "to Cy ["), time="2024/02/01 1:00:00 ET")
    found = review({"a.txt": OBSERVED, "b.txt": later + WINAMAX})
    assert [(r.hero, r.net) for r in found.results] == [("Ann", -30), ("Cy", 1), ("Cy", -2)]


def test_a_named_hero(review):
    found = review({"a.txt": stars(FLOP_BET) + CLASSIC}, heroes=["bob"])
    assert [(result.hero, result.net) for result in found.results] == [("Bob", Decimal(-1))]
    assert found.skipped[0].reason == '"bob" is not in this hand'


def test_without_a_hero_the_likely_names_are_listed(review):
    with pytest.raises(FileError, match=r'no hero.*"Bob" \(1 hand\)'):
        review({"a.txt": OBSERVED * 2})
    with pytest.raises(FileError, match=r'called "Zed".*"Cy"'):
        review({}, heroes=["Zed"])


@pytest.mark.slow
def test_other_processes_give_the_same_review(tmp_path, monkeypatch, long_history):
    (tmp_path / "odd.txt").write_text(OBSERVED + stars(STEAL) * 2 + stars("", number=2))
    files = [tmp_path / "odd.txt", long_history]
    monkeypatch.setattr(gathering, "_MIN_BYTES_FOR_WORKERS", 0)
    alone, shared = read_contents(files), read_contents(files, workers=2)
    assert list(map(astuple, shared.results)) == list(map(astuple, alone.results))
    assert (shared.skipped, shared.duplicates) == (alone.skipped, 1)
    pots = [[rows.result.hand for rows in each.biggest.largest_first()] for each in (alone, shared)]
    assert pots[0] and pots[1] == pots[0]
    assert {rows.result for rows in shared.biggest.largest_first()} <= set(shared.results)
    assert {spot.result for spot in shared.spots()} <= set(shared.results)


def test_nothing_to_read(review, tmp_path):
    with pytest.raises(FileError, match="no files"):
        review({})
    with pytest.raises(FileError, match=r"nothing to review in .*a\.txt"):
        review({"a.txt": "Dear diary"})
    with pytest.raises(FileError, match="cannot find"):
        find_files([tmp_path / "missing"])


def test_wildcards_and_repeated_paths(tmp_path):
    for name in ("a.txt", "b.txt", "c.log"):
        (tmp_path / name).touch()
    found = find_files([tmp_path / "*.txt", tmp_path / "a.txt", tmp_path])
    assert [file.name for file in found] == ["a.txt", "b.txt", "c.log"]


def test_wildcards_in_folders(tmp_path):
    for month in ("2026-01", "2026-02", "2025-12"):
        (tmp_path / "[old]" / month).mkdir(parents=True)
        (tmp_path / "[old]" / month / "a.txt").touch()
    found = find_files([tmp_path / "[old]" / "2026-*" / "[a-z].txt"])
    assert [file.parent.name for file in found] == ["2026-01", "2026-02"]


@pytest.mark.parametrize("pack", [str, lambda text: zipped({"a": zipped({"b": text})})])
def test_too_many_bytes_are_refused_before_any_hand_is_read(review, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_BYTES", 5000)
    monkeypatch.setattr(gathering, "read_source", None)
    with pytest.raises(FileError, match="more than one review takes"):
        review({"a": pack(stars(STEAL) * 20)})


@pytest.mark.parametrize("counted_first", [0, 10**9])
def test_too_many_hands_are_refused(review, monkeypatch, counted_first):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    monkeypatch.setattr(gathering, "_MIN_BYTES_TO_COUNT_FIRST", counted_first)
    with pytest.raises(FileError, match="over 5 hands"):
        review({"a": stars(STEAL) * 6})


def test_too_many_files_are_refused_in_a_folder_or_a_zip(review, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILES", 2)
    with pytest.raises(FileError, match="there are over 2 files"):
        review({"hands.zip": zipped(dict.fromkeys("abc", stars(STEAL)))})
    (tmp_path / "second").touch()
    assert len(find_files([tmp_path])) == 2
    (tmp_path / "third").touch()
    with pytest.raises(FileError, match="there are over 2 files"):
        find_files([tmp_path])


def test_ones_own_name_for_one_site_leaves_the_others_to_their_owners(review):
    found = review({"a.txt": OBSERVED.replace("Bob", "Di"), "b.txt": WINAMAX}, heroes=["Di"])
    assert sorted((result.site, result.hero) for result in found.results) == [
        ("PokerStars", "Di"),
        ("Winamax", "Ann"),
    ]
    assert (found.skipped, found.needs_hero) == ([], False)


def test_a_hand_that_hero_sat_out_or_watched_is_no_fault(review):
    watched = OBSERVED.replace("Ann", "Di")
    seated = watched.replace("#9:", "#8:").replace(
        "\nSeat 1", "\nSeat 6: Ann ($9 in chips)\nSeat 1", 1
    )
    found = review({"a.txt": stars(FLOP_BET) + watched, "b.txt": seated})
    assert (len(found.results), found.skipped, found.needs_hero) == (1, [], False)
    assert list(found.remarks()) == ["2 hands not counted, as you were not dealt in"]


def test_each_file_with_nothing_in_it_has_its_own_reason(review):
    with pytest.raises(FileError, match=r"a.txt \(and 1 more like it\). The file is empty. Nor in"):
        review({"a.txt": "", "b.txt": "", "c.png": b"\x89PNG\0\0\xff" * 9})


@pytest.mark.parametrize(
    ("old", "new", "site"),
    [
        ("Hold'em No Limit (", "All-In Poker No Limit (", "PokerStars"),
        ("PokerStars Hand #1:  Hold'em No", "Poker Hand #ring_1: NLH No", "ClubGG"),
    ],
)
def test_other_names_for_no_limit_holdem(review, old, new, site):
    assert old in stars(FLOP_BET)
    (result,) = review({"a.txt": stars(FLOP_BET).replace(old, new)}).results
    assert (result.site, result.net) == (site, Decimal("6.35"))
