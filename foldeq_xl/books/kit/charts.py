"""Line charts over numeric axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from openpyxl.chart import ScatterChart
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumRef, StrRef
from openpyxl.chart.legend import Legend, LegendEntry
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import (
    CharacterProperties,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
)

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.page import Area

Look = Literal["solid", "dashed", "dotted", "points"]

_POINT = 12_700
_STROKES = {"solid": (2, "solid"), "dashed": (1.25, "dash"), "dotted": (1.25, "sysDot")}


@dataclass(frozen=True)
class Axis:
    title: str
    format: str = theme.GENERAL
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class ChartSeries:
    """One series. Its name is text or a cell; without one it stays out of the legend."""

    name: str | Area | None
    x: Area
    y: Area
    colour: str = theme.SERIES[0]
    look: Look = "solid"


def add_chart(place: Area, title: str, x: Axis, y: Axis, lines: Sequence[ChartSeries]) -> None:
    """Draw a chart that covers ``place``."""
    corner = AnchorMarker(col=place.left - 1, row=place.top - 1)
    opposite = AnchorMarker(col=place.right, row=place.bottom)
    chart = _line_chart(title, x, y, [_series(line) for line in lines])
    if len(lines) > 1:
        unnamed = [LegendEntry(i, delete=True) for i, line in enumerate(lines) if not line.name]
        chart.legend = Legend("b", unnamed, overlay=False)
    chart.anchor = TwoCellAnchor("twoCell", corner, opposite)
    place.page.sheet.add_chart(chart)


def _line_chart(title: str, x: Axis, y: Axis, series: Sequence[XYSeries]) -> Any:
    """A chart in the theme, without a legend. Sets every option, as the apps' defaults differ."""
    chart: Any = ScatterChart(scatterStyle="lineMarker", varyColors=False)
    chart.title = _title(title, 12, theme.NAVY, bold=True)
    chart.legend = None
    chart.roundedCorners = False
    chart.graphical_properties = GraphicalProperties(solidFill=theme.WHITE, ln=_pen(theme.RULE))
    for axis, wanted, side in ((chart.x_axis, x, "b"), (chart.y_axis, y, "l")):
        axis.title = _title(wanted.title, 10, theme.GREY, bold=False)
        axis.delete, axis.axPos, axis.tickLblPos = False, side, "low"
        axis.number_format = wanted.format
        axis.scaling.min, axis.scaling.max = wanted.low, wanted.high
        axis.spPr = GraphicalProperties(ln=_pen(theme.GREY))
        axis.majorGridlines.spPr = GraphicalProperties(ln=_pen(theme.PALE))
    chart.series.extend(series)
    return chart


def _series(line: ChartSeries) -> XYSeries:
    series = XYSeries(
        xVal=AxDataSource(NumRef(line.x.ref.text)),
        yVal=NumDataSource(NumRef(line.y.ref.text)),
        smooth=False,
    )
    if isinstance(line.name, Area):
        series.tx = SeriesLabel(StrRef(line.name.ref.text))
    elif line.name:
        series.tx = SeriesLabel(v=line.name)
    if line.look == "points":
        series.spPr = GraphicalProperties(solidFill=line.colour, ln=LineProperties(noFill=True))
        series.marker = Marker("diamond", 9, GraphicalProperties(solidFill=line.colour))
    else:
        series.spPr = GraphicalProperties(ln=_pen(line.colour, *_STROKES[line.look]))
        series.marker = Marker("none")
    return series


def _pen(colour: str, points: float = 0.75, dash: Any = "solid") -> LineProperties:
    return LineProperties(w=int(points * _POINT), solidFill=colour, prstDash=dash)


def _title(text: str, size: int, colour: str, *, bold: bool) -> Title:
    font = CharacterProperties(sz=size * 100, b=bold, solidFill=colour)
    paragraph = Paragraph(ParagraphProperties(defRPr=font), r=[RegularTextRun(font, text)])
    return Title(Text(rich=RichText(p=[paragraph])), overlay=False)
