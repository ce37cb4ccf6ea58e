"""foldeq-review.html, opened from a file in real browsers.

Python takes seconds to start, so the tests share one page in each browser. That also shows that
the page can be used again after anything that they do. Pictures of it go to build/page-screens.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from selenium.webdriver import Keys

from foldeq_xl.books.kit import theme
from foldeq_xl.cli import main
from foldeq_xl.files import zipped
from foldeq_xl.hand_review import review_hands
from foldeq_xl.ooxml.parts import unpack
from tests.page.browser import BROWSERS, SCREEN, Page, programs
from tests.review.hands import FLOP_BET, SOUND, STEAL, stars
from tests.review.test_own_charts import table
from tests.tools import ROOT, need

pytestmark = pytest.mark.host

EXAMPLES = ROOT / "examples"
SCREENS = ROOT / "build" / "page-screens"
OBSERVED = SOUND["a walk"][0]
"""A hand that deals nobody's cards."""
PLAIN = STEAL.replace("7c 2d", "Ah Qh")
"""A hand that needs no solving, which is slow in a browser."""
SOLVED_SHEETS = ("Replay", "Preflop check")
SOLVER_ERROR = 0.05
"""In big blinds. The pots here differ by about 0.01."""
SPREADSHEET = "application/vnd.oasis.opendocument.spreadsheet"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if released := os.environ.get("FOLDEQ_PAGE"):
        return Path(released).resolve()
    need("npm", shutil.which("npm"))
    need("a browser with its driver", any(map(programs, BROWSERS)))
    path = tmp_path_factory.mktemp("page") / "foldeq-review.html"
    subprocess.run([sys.executable, ROOT / "scripts" / "release" / "page.py", path], check=True)
    return path


@pytest.fixture(scope="module", params=BROWSERS)
def opened(request, built, tmp_path_factory):
    need(f"{request.param}, with {BROWSERS[request.param][1]},", programs(request.param))
    page = Page(request.param, built, tmp_path_factory.mktemp("downloads"))
    try:
        page.open()
        photograph(page, "starting")
        page.started()
        photograph(page, "ready")
        yield page
    finally:
        page.close()


@pytest.fixture
def page(opened):
    opened["#heroes"].clear()
    if opened["#no-charts"].is_displayed():
        opened["#no-charts"].click()
        opened.finished()
    return opened


@pytest.fixture(scope="module")
def example():
    """The review of the example outside a browser, with nothing solved."""
    files = {path.name: path.read_bytes() for path in sorted(EXAMPLES.iterdir())}
    return review_hands(files, quick=True)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def photograph(page, state):
    """Every state must also fit the width of the window."""
    SCREENS.mkdir(parents=True, exist_ok=True)
    page.driver.save_screenshot(SCREENS / f"{page.name}-{state}.png")
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")


def workbook_of(review):
    review.save(workbook := BytesIO())
    return workbook.getvalue()


def cells(content):
    """Each cell's formula, and each cell's stored value."""
    return {
        (sheet.title, cell.coordinate, stored): cell.value
        for stored in (False, True)
        for sheet in openpyxl.load_workbook(BytesIO(content), data_only=stored, read_only=True)
        for row in sheet.rows
        for cell in row
        if cell.value is not None
    }


def assert_same_workbook(content, expected, solver_error=0):
    """Another Python and numpy add floats in another way, so the last digits may differ.

    The solvers make more of that, so figures on their sheets may be ``solver_error`` apart.
    """
    ours, theirs = cells(content), cells(expected)
    assert ours.keys() == theirs.keys()
    for key, value in ours.items():
        error = solver_error if key[0] in SOLVED_SHEETS else 0
        is_number = isinstance(value, int | float)
        assert theirs[key] == (pytest.approx(value, 1e-12, error) if is_number else value), key
    chart = unpack(BytesIO(content))["xl/charts/chart1.xml"]
    assert "<pt " in chart
    assert chart == unpack(BytesIO(expected))["xl/charts/chart1.xml"]


def spreadsheet(*rows):
    """An .ods file of text cells."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    content = f'<table:table table:name="Log">{body}</table:table>'
    return zipped({"mimetype": SPREADSHEET, "META-INF/manifest.xml": "", "content.xml": content})


def test_it_is_small_enough_to_send(built):
    assert built.stat().st_size <= 25_000_000


def test_the_first_screen_has_the_manuals_places_in_the_workbooks_colours(page):
    manual = (ROOT / "docs" / "sites.md").read_text("utf-8").replace("`", "")
    rows = page.run(
        "return [...document.querySelectorAll('#sites tr')]"
        ".map(row => [...row.cells].map(cell => cell.textContent))"
    )
    tables = re.findall(r"\| Site \| Where the .*\n.*\n((?:\|.*\n)+)", manual)
    assert rows == [row[2:].split(" | ")[:2] for table in tables for row in table.splitlines()]
    colour = page.run("return getComputedStyle(document.querySelector('h1')).color")
    assert bytes(map(int, re.findall(r"\d+", colour))) == bytes.fromhex(theme.NAVY)
    assert page["#show-licences"].rect["y"] < SCREEN[1] - 20


def test_the_example_shows_its_results_before_any_solving_and_is_saved_by_keyboard(page, example):
    page.run("document.getElementById('files').focus()")
    stops = []
    for _ in range(4):
        page.press(Keys.TAB)
        stops.append(page.focus)
    assert stops == ["folder", "example", "heroes", "charts"]
    page.run("document.getElementById('example').focus()")
    page.click_on_seeing("#stop", "How it went")
    page.press(Keys.ENTER)
    assert (page.finished(), page.focus) == ("result", "save")
    photograph(page, "result")
    page.press(Keys.ENTER)
    assert_same_workbook(page.saved(), workbook_of(example))

    shown = " ".join(page["main"].text.split())
    words = [example.description, "What to change", "the solver did not get to"]
    for section in example.sections:
        words += [section.title, section.note, *(text for each in section.points for text in each)]
    assert [text for text in words if " ".join(text.split()) not in shown] == []

    # The drawn line is the running total, up the page and to one scale.
    net = example.charts[0].lines["Net"]
    heights = page.run("return [...document.querySelector('polyline').points].map(at => at.y)")
    scale = (min(heights) - max(heights)) / (max(net) - min(net))
    assert heights == pytest.approx([heights[0] + scale * total for total in net], abs=0.01)
    assert len(page.all(".chart")) == len(example.charts)


def test_its_workbook_is_the_commands(page, write, tmp_path, monkeypatch):
    """From a folder with a zip, another encoding and time zone, an .ods log, and own charts.

    There is work for each solver: a loose open, a heads-up pot and two short stacks.
    """
    folder = tmp_path / "hands"
    write("hands/a night/cash.txt", stars(STEAL, number=2))
    last_hands = re.split(r"\n\n+", (EXAMPLES / "tournament.txt").read_text("utf-8").strip())[-3:]
    write("hands/a night/tournament.txt", "\n\n".join(last_hands))
    in_paris = stars(FLOP_BET).replace(" ET", " CET").replace("Bob", "Zoë")
    write("hands/export.zip", zipped({"paris.txt": in_paris.encode("utf-16"), "x": "Dear diary"}))
    write("hands/live.ods", spreadsheet(("Pot", "Bet", "Folded?"), (80, 55, "yes"), (9, "", "no")))
    write("hands/.DS_Store", b"\0\1")
    charts = write("mine.csv", table(("SB open", {"AA": 1})))
    monkeypatch.chdir(tmp_path)
    assert main(["review", "hands", "--ranges", "mine.csv"]) == 0
    expected = (tmp_path / "review.xlsx").read_bytes()

    assert page.review(write("empty.txt", "")) == "error"
    page.pick("charts", charts)
    page.finished()
    if page.name == "chromium":
        page.pick("folder", folder)
    else:  # Firefox's driver cannot choose a folder; a zip of the same name gives the same names
        files = (path for path in folder.rglob("*") if path.is_file())
        archive = zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in files})
        page.pick("files", write("zipped/hands", archive))
    assert page.finished() == "result"
    photograph(page, "judged")
    assert page["#verdicts"].text == "Judging is finished."
    assert "judged 1 of 1 heads-up pot" in page["#summary"].text
    page["#save"].click()
    assert_same_workbook(page.saved(), expected, SOLVER_ERROR)
    assert "hands/live.ods" in page["#left-out"].text
    assert "hands/export.zip/x" in page["#left-out"].text
    assert page.review(tmp_path / "empty.txt") == "error"


def test_it_saves_while_judging_and_stopping_keeps_the_verdicts_so_far(page, write):
    flops = ("Kh 7h 2c", "Kh 8h 2c", "Kh 9h 2c", "Kh 6h 2c", "Kh 5h 2c", "Kh 4h 2c")
    hands = (stars(FLOP_BET.replace(flops[0], flop), number=n) for n, flop in enumerate(flops, 1))
    history = write("pots.txt", "\n\n".join(hands))
    review = review_hands({history.name: history.read_bytes()}, quick=True)

    page.click_on_seeing("#save", "How it went")
    page.click_on_seeing("#stop", "judged [1-5] of 6 heads-up pots")
    page.pick("files", history)
    unjudged = page.saved()
    photograph(page, "judging")
    assert_same_workbook(unjudged, workbook_of(review))
    assert "Not judged: the solver did not get to it." in cells(unjudged).values()

    assert (page.finished(), page.focus) == ("result", "save")
    photograph(page, "stopped")
    assert page["#verdicts"].text.startswith("You stopped the judging")
    judged = int(re.search(r"judged (\d) of 6", page["#summary"].text)[1])
    assert len(list(islice(review.solve(), judged))) == judged
    review.conclude()
    page["#save"].click()
    assert_same_workbook(page.saved(), workbook_of(review), SOLVER_ERROR)


BREAK_AFTER_THE_FIRST_RESULTS = """
Worker.prototype.postMessage = ((post) => function (...given) {
  Worker.prototype.postMessage = post;
  this.addEventListener("message", ({ data }) => {
    if (data.outcome) this.dispatchEvent(new ErrorEvent("error"));
  });
  post.apply(this, given);
})(Worker.prototype.postMessage);
"""


def test_a_crash_while_judging_keeps_the_results(page, write):
    page.run(BREAK_AFTER_THE_FIRST_RESULTS)
    assert page.review(write("pot.txt", stars(FLOP_BET))) == "result"
    assert page["#verdicts"].text.startswith("The judging broke off")
    page["#save"].click()
    assert "Not judged: the solver did not get to it." in cells(page.saved()).values()
    assert page.review(write("a.txt", stars(PLAIN))) == "result"
    assert page["#verdicts"].text == "Judging is finished."


def test_other_charts_remake_the_review_that_is_showing(page, write):
    assert page.review(write("a.txt", stars(PLAIN))) == "result"
    page.pick("charts", write("diary.csv", "Dear,diary"))
    assert page.finished() == "error"
    assert "diary.csv holds no charts" in page["#message"].text
    page.pick("charts", write("mine.csv", table(("BTN open", {"AA": 1}))))
    assert page.finished() == "result"
    page.pick("charts", write("diary.csv", "Dear,diary"))
    assert page.finished() == "error"
    page["#no-charts"].click()
    assert page.finished() == "result"


def test_the_sheet_of_charts_is_on_offer(page):
    page["#charts-sheet"].click()
    assert page.saved("preflop.xlsx") == (ROOT / "workbooks" / "preflop.xlsx").read_bytes()


def test_the_example_says_that_it_is_made_up_and_keeps_typed_names(page, write):
    page["#heroes"].send_keys("Ann")
    page["#example"].click()
    page.wait(lambda: page.view != "working")
    assert (page.view, page["#heroes"].get_property("value")) == ("result", "Ann")
    assert "made up" in page["#result-bar"].text
    assert page.review(write("a.txt", stars(PLAIN))) == "result"
    assert "made up" not in page["#result-bar"].text
    assert page["#description"].text.startswith("1 hand by Ann ")


def test_files_with_nothing_to_review_show_only_their_reasons(page, write):
    assert page.review(write("cut.txt", stars(""))) == "error"
    assert "cut.txt. The hand is cut off" in page["#message"].text
    assert not page["#save"].is_displayed() and "Findings" not in page["main"].text
    assert (
        page.review(write("photo.png", b"\x89PNG\0\0\xff" * 9), write("empty.txt", "")) == "error"
    )
    assert "empty.txt. The file is empty" in page["#message"].text
    assert "photo.png. Not a text file" in page["#message"].text


def test_in_a_small_window_progress_and_errors_are_in_view(page, write):
    def is_in_view(name):
        box = page.run("return arguments[0].getBoundingClientRect()", page[name])
        return 0 <= box["top"] < box["bottom"] <= 650

    page.resize(683, 650)
    try:
        page.pick("files", write("long.txt", (EXAMPLES / "hands.txt").read_bytes() * 9))
        assert is_in_view("#progress")
        assert page.review(write("empty.txt", "")) == "error"
        assert is_in_view("#message")
        photograph(page, "small")
    finally:
        page.resize(*SCREEN)


def test_a_hero_is_chosen_from_those_who_played(page, write):
    assert page.review(write("observed.txt", OBSERVED)) == "hero"
    photograph(page, "hero")
    assert [name.text for name in page.all("#players bdi")] == ["Ann", "Bob", "Cy"]
    page.press(Keys.TAB, Keys.TAB, Keys.SPACE, Keys.TAB, Keys.TAB, Keys.ENTER)
    assert page.finished() == "result"
    assert page["#description"].text.startswith("1 hand by Bob ")
    assert not page["#choose-hero"].is_displayed()


def test_a_second_name_can_join_the_one_that_was_found(page, write):
    elsewhere = OBSERVED.replace("Ann", "Di")
    assert page.review(write("a", stars(PLAIN, number=77)), write("b", elsewhere)) == "result"
    page["#players [value=Di]"].click()
    photograph(page, "second-hero")
    page["#choose-hero button"].click()
    assert page.finished() == "result"
    assert re.match("2 hands by (Di and Ann|Ann and Di)", page["#description"].text)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_names_stay_text(page, write):
    markup = "<img src=x id=planted>"
    names = [f"{markup}.txt", "__proto__", "~$=1+1", f"{'W' * 200}\N{PLAYING CARD ACE OF SPADES}"]
    history = write("hands.txt", stars(PLAIN).replace("Ann", markup))
    for name in names:
        assert page.review(history, write(name, "Dear diary")) == "result"
        assert name in page["#left-out"].text
    assert markup in page["#description"].text
    photograph(page, "odd-names")
    assert not page.all("#planted")
    assert page.review(write(names[0], "Dear diary")) == "error"
    assert markup in page["#message"].text
    assert page.review(write("observed.txt", OBSERVED.replace("Bob", markup))) == "hero"
    assert markup in page["#players"].text


def test_wrong_files_and_too_much_are_refused_in_words(page, write, tmp_path):
    assert page.review(ROOT / "docs" / "pictures" / "review.png") == "error"
    assert "review.png. Not a text file, a workbook or a zip" in page["#message"].text
    photograph(page, "error")

    with write("huge.txt", "").open("wb") as stream:
        stream.truncate(200_000_001)
    with ZipFile(tmp_path / "huge.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(tmp_path / "huge.txt", "huge.txt")
    for name in ("huge.txt", "huge.zip"):
        assert page.review(tmp_path / name) == "error"
        assert re.search("over 200 MB.*review a part at a time", page["#message"].text)


def test_a_file_that_has_gone_is_named(page, write):
    path = write("gone.txt", stars(PLAIN))
    assert page.review(path) == "result"
    path.unlink()
    page["#again"].click()
    assert page.finished() == "error"
    assert "cannot read gone.txt" in page["#message"].text


def test_a_dropped_file_or_folder_is_reviewed(page, write):
    page.run(
        """const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([arguments[0]], "dropped.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));""",
        stars(PLAIN).replace("Ann", "Dropper"),
    )
    page.wait(lambda: "by Dropper" in page["#description"].text)
    if page.name != "chromium":
        return  # no other driver can drag from the desktop
    folder = write("top/inner/a.txt", stars(PLAIN).replace("Ann", "Nested")).parents[1]
    write("top/b.txt", "Dear diary")
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": 700, "y": 400, "data": data}
        page.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)
    page.wait(lambda: "top/b.txt" in page["main"].text or "cannot read top" in page["main"].text)
    assert "by Nested" in page["#description"].text


def test_long_work_shows_progress_and_can_be_cancelled(page, write):
    page.pick("files", write("long.txt", (EXAMPLES / "hands.txt").read_bytes() * 60))
    page.wait(lambda: re.match("Reading… [1-9]", page["#stage"].text))
    photograph(page, "working")
    page.press(Keys.TAB, Keys.ENTER)
    assert page.view == "cancelled"
    photograph(page, "cancelled")
    # These are chosen while Python is still starting again.
    assert page.review(write("short.txt", stars(PLAIN))) == "result"
    assert page["#description"].text.startswith("1 hand ")


def test_the_licences_are_a_click_away(page):
    page["#show-licences"].click()
    pinned = re.findall(r"(?m)^(\w+)==(\S+)", (ROOT / "page/bundled/requirements.txt").read_text())
    titles = [title.text for title in page.all("#licences summary")]
    assert titles[1:] == [" ".join(pin) for pin in pinned]
    page["#licences summary"].click()
    assert "Mozilla Public License Version 2.0" in page["#licences pre"].text
    photograph(page, "licences")
    page["#licences button"].click()


@pytest.fixture
def server():
    """The address of a server on this machine, and the paths that it has been asked for."""
    asked = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Listener) as listening:
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{listening.server_port}", asked
        listening.shutdown()


REQUESTS = """
const [host, done] = arguments;
const requests = (from) => `Promise.allSettled([
  fetch("http://${host}/${from}/fetch", { mode: "no-cors" }),
  import("http://${host}/${from}/script"),
  new Promise((end) => (new WebSocket("ws://${host}/${from}/socket").onerror = end)),
])`;
const source = encodeURIComponent(`await ${requests("worker")}; postMessage("tried");`);
const worker = new Worker(`data:text/javascript,${source}`, { type: "module" });
Promise.allSettled([
  new Promise((end) => (worker.onmessage = end)),
  fetch(`http://${host}/page/fetch`, { mode: "no-cors" }),
  Object.assign(new Image(), { src: `http://${host}/page/image` }).decode(),
]).then(() => done());
"""


def test_the_policy_blocks_the_network_for_the_page_and_its_worker(page, server, write):
    host, asked = server
    page.driver.execute_async_script(REQUESTS, host)
    assert asked == []

    # The same requests do arrive from a page that has no policy.
    ours = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.driver.get(write("plain.html", "<title>Plain</title>").as_uri())
    page.driver.execute_async_script(REQUESTS, host)
    page.driver.close()
    page.driver.switch_to.window(ours)
    assert {"/page/fetch", "/page/image", "/worker/fetch", "/worker/socket"} <= set(asked)
