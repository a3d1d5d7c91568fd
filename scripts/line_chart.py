"""Line charts as SVG. Series differ in marker and dashes as well as colour, and each is named at its right end."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

WIDTH, HEIGHT = 750, 420
LEFT, RIGHT, TOP, BOTTOM = 88, 572, 64, 364
LABEL_SPACING = 16
INK, FAINT_INK, GRID = "#1a1a1a", "#595959", "#e6e6e6"

# Okabe and Ito's colours for colour-blind readers, without those that are too pale for text.
COLOURS = ("#0072b2", "#d55e00", "#008060", "#b0558a", "#1a1a1a")
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "none")
MARKERS = ("m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z", "m-3.2-3.2h6.4v6.4h-6.4z", "m0-4.6l4.2 7.4h-8.4z",
           "m0-4.6l4.2 4.6l-4.2 4.6l-4.2-4.6z", "m0 4.6l4.2-7.4h-8.4z")

Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    """It runs from the first tick to the last."""

    title: str
    ticks: dict[float, str]
    is_logarithmic: bool = True

    def share(self, value: float) -> float:
        low, high = min(self.ticks), max(self.ticks)
        if not low <= value <= high:
            raise ValueError(f"{value} lies outside the axis {self.title!r}")
        return math.log(value / low, high / low) if self.is_logarithmic else (value - low) / (high - low)


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]
    has_line: bool = True
    has_markers: bool = True


@dataclass(frozen=True)
class Chart:
    """Each of `marks` rings a point, and is written below it."""

    title: str
    subtitle: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    marks: Sequence[tuple[Point, str]] = ()

    def place(self, point: Point) -> Point:
        return LEFT + self.x.share(point[0]) * (RIGHT - LEFT), BOTTOM - self.y.share(point[1]) * (BOTTOM - TOP)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}"{more}>{escape(words)}</text>'


def frame(chart: Chart) -> Iterator[str]:
    yield text(LEFT, 27, chart.title, more=' font-size="16" font-weight="bold"')
    yield text(LEFT, 46, chart.subtitle, colour=FAINT_INK)
    for value, label in chart.x.ticks.items():
        x, _ = chart.place((value, min(chart.y.ticks)))
        yield f'<path d="M{x:.1f} {TOP}V{BOTTOM}" stroke="{GRID}"/><path d="M{x:.1f} {BOTTOM}v5" stroke="{INK}"/>'
        yield text(x, BOTTOM + 20, label, "middle")
    for value, label in chart.y.ticks.items():
        _, y = chart.place((min(chart.x.ticks), value))
        yield f'<path d="M{LEFT} {y:.1f}H{RIGHT}" stroke="{GRID}"/><path d="M{LEFT} {y:.1f}h-5" stroke="{INK}"/>'
        yield text(LEFT - 9, y + 4.5, label, "end")
    yield f'<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="{INK}"/>'
    yield text((LEFT + RIGHT) / 2, BOTTOM + 43, chart.x.title, "middle")
    yield text(-(TOP + BOTTOM) / 2, 20, chart.y.title, "middle", more=' transform="rotate(-90)"')


def spread(heights: list[float]) -> list[float]:
    """Moves labels that would overlap apart, keeping their order."""
    placed = list(heights)
    order = sorted(range(len(heights)), key=heights.__getitem__)
    for _ in range(50):
        for upper, lower in zip(order, order[1:]):
            push = max(0.0, LABEL_SPACING - (placed[lower] - placed[upper])) / 2
            placed[upper] -= push
            placed[lower] += push
    return placed


def curves(chart: Chart) -> Iterator[str]:
    label_heights = spread([chart.place(series.points[-1])[1] for series in chart.series])
    for index, series in enumerate(chart.series):
        colour = COLOURS[index]
        places = [f"{x:.1f} {y:.1f}" for x, y in map(chart.place, series.points)]
        if series.has_line:
            yield (f'<path d="M{"L".join(places)}" fill="none" stroke="{colour}" stroke-width="1.8" '
                   f'stroke-dasharray="{DASHES[index]}" stroke-linejoin="round"/>')
        if series.has_markers:
            markers = "".join(f"M{place}{MARKERS[index]}" for place in places)
            yield f'<path d="{markers}" fill="{colour}" stroke="#fff" stroke-width="0.6"/>'
        yield text(RIGHT + 12, label_heights[index] + 4.5, series.name, colour=colour)


def marks(chart: Chart) -> Iterator[str]:
    for point, words in chart.marks:
        x, y = chart.place(point)
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="7" fill="none" stroke="{INK}"/>'
        yield f'<path d="M{x + 5:.1f} {y + 5:.1f}l12 12" stroke="{INK}"/>'
        yield text(x + 19, y + 28, words)


def svg(chart: Chart) -> str:
    """On its own white card, so that it reads the same on a dark page."""
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'role="img" font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif" font-size="13">',
        f"<title>{escape(chart.title)}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff"/>',
        *frame(chart), *curves(chart), *marks(chart), "</svg>\n"])
