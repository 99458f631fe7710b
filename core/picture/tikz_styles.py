"""The named styles at the top of a TikZ picture. A picture gets only those that it uses."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from plyground.core.picture.picture import Glow, Stroke
from plyground.core.picture.tikz_text import CENTIMETRES_A_PIXEL, number

_POINTS_A_PIXEL = CENTIMETRES_A_PIXEL * 28.45


class Palette(NamedTuple):
    """The painter's own tables, so that a TikZ picture looks like the others."""

    colours: Mapping[str, str]
    """`#rrggbb` by role."""
    lines: Mapping[Stroke, tuple[str, float, float, tuple[float, ...]]]
    """Role, width, least width on a screen, dashes."""
    glows: Mapping[Glow, str]


def _font(points: int, bold: bool = False) -> str:
    return rf"font=\sffamily\fontsize{{{points}}}{{{points + 1}}}\selectfont" + r"\bfseries\boldmath" * bold


_TRIANGLE = "position, isosceles triangle, isosceles triangle apex angle=64, minimum width=1.44cm"
_STYLES = {
    "position": f"line width=1.1pt, text=ply-ink, {_font(10, bold=True)}",
    "max node": f"{_TRIANGLE},\n    shape border rotate=90, draw=ply-max, fill=ply-max-wash",
    "min node": f"{_TRIANGLE},\n    shape border rotate=270, draw=ply-min, fill=ply-min-wash",
    "chance node": "position, ellipse, minimum size=1.08cm, draw=ply-chance, fill=ply-chance-wash",
    "leaf node": "position, rounded corners=4.5pt, minimum width=0.92cm, minimum height=0.76cm,\n"
    "    line width=0.85pt, draw=ply-leaf, fill=ply-card",
    "board card": "rectangle, rounded corners=4.5pt, fill=ply-card",
    "open ended": "dash pattern=on 2pt off 2.5pt",
    "unvisited node": "line width=0.85pt, draw=ply-faint, fill=ply-canvas, text=ply-muted",
    "pruned node": "open ended, line width=0.85pt, draw=ply-edge, fill=ply-border, text=ply-muted",
    "node name": f"text=ply-muted, fill=ply-canvas, inner sep=0.5pt, {_font(9)}",
    "small print": f"text=ply-muted, fill=ply-canvas, inner sep=1.5pt, {_font(7)}",
    "move label": "small print, rounded corners=3pt",
    "move cost": "move label, text=ply-ink, fill=ply-card, draw=ply-faint, solid, thin, inner sep=2pt",
    "row title": _font(7, bold=True),
    "fold badge": "row title, text=ply-muted, fill=ply-chrome, draw=ply-faint, rounded corners=5pt,\n"
    "    inner xsep=4pt, minimum height=0.4cm",
    "window box": "text=ply-ink, fill=ply-card, draw=ply-border, rounded corners=4pt, inner sep=2.5pt,\n"
    f"    align=left, {_font(8)}",
    "side note": f"small print, text=ply-accent, {_font(8)}",
    "fault flag": "row title, circle, minimum size=0.34cm, fill=ply-danger, text=ply-canvas",
    "board value": f"text=ply-ink, {_font(9, bold=True)}",
    "board text": f"text=ply-ink, {_font(7, bold=True)}",
    "fixed text": r"text=ply-ink, anchor=mid, font=\ttfamily\fontsize{7}{8}\selectfont",
    "seed pit": "board text, circle, draw=ply-faint, minimum size=0.32cm",
    "white piece": rf"circle, minimum size=0.28cm, draw=black, fill=white, text=black, {_font(5, bold=True)}",
    "black piece": "white piece, fill=black, text=white",
}
_PICS = {
    "cut mark": r"\draw[ply-danger, solid, line width=1.2pt, -]"
    " (-1.8pt,-5pt) -- +(0,10pt) (1.8pt,-5pt) -- +(0,10pt);",
    "max sign": r"\fill[ply-max] (-3.4pt,-3pt) -- (3.4pt,-3pt) -- (0,3pt) -- cycle;",
    "min sign": r"\fill[ply-min] (-3.4pt,3pt) -- (3.4pt,3pt) -- (0,-3pt) -- cycle;",
    "chance sign": r"\fill[ply-chance] circle[radius=3.2pt];",
    "x mark": r"\draw[ply-max, line width=1.2pt] (-0.24,-0.24) -- (0.24,0.24) (-0.24,0.24) -- (0.24,-0.24);",
    "o mark": r"\draw[ply-min, line width=1.2pt] circle[radius=0.27];",
    "x disc": r"\fill[ply-max] circle[radius=0.39];",
    "o disc": r"\draw[ply-min, fill=ply-min-wash, line width=1.5pt] circle[radius=0.29];",
    "no disc": r"\fill[ply-border] circle[radius=0.2];",
    "heap stick": r"\draw[ply-ink, line width=1.1pt] (0,-0.3) -- (0,0.3);",
    "dark square": r"\fill[ply-halo] (-0.5,-0.5) rectangle (0.5,0.5);",
    "last move": r"\fill[ply-accent, opacity=0.2] (-0.5,-0.5) rectangle (0.5,0.5);",
}


def style_of(kind: Enum, noun: str) -> str:
    """`below cut edge`, `current glow`."""
    return f"{kind.name.lower().replace('_', ' ')} {noun}"


def definitions(body: str, palette: Palette) -> list[str]:
    """The colours and styles that these TikZ commands need, as lines."""
    table = {name: f".style={{{options}}}" for name, options in (_STYLES | _painted(palette)).items()}
    table |= {name: f".pic={{{code}}}" for name, code in _PICS.items()}
    used, needs = [], body
    # A style builds only on earlier ones, so one pass from the end finds them all.
    for name in reversed(table):
        if name in needs:
            used.append(f"  {name}/{table[name]},")
            needs += table[name]
    colours = [
        rf"\definecolor{{{name}}}{{HTML}}{{{code[1:].upper()}}}"
        for role, code in palette.colours.items()
        if re.search(rf"{(name := _colour(role))}(?![\w-])", needs)
    ]
    return [*colours, r"\tikzset{", *reversed(used), "}"]


def _painted(palette: Palette) -> dict[str, str]:
    styles = {}
    for stroke, (role, width, _, dashes) in palette.lines.items():
        options = f"draw={_colour(role)}, line width={_points(width)}"
        if dashes:
            options += f", dash pattern=on {_points(dashes[0] * width)} off {_points(dashes[1] * width)}"
        styles[style_of(stroke, "edge")] = options
    for glow, role in palette.glows.items():
        styles[style_of(glow, "glow")] = f"preaction={{draw={_colour(role)}, solid, line width=7pt}}"
    return styles


def _colour(role: str) -> str:
    return f"ply-{role.replace('_', '-')}"


def _points(pixels: float) -> str:
    return f"{number(round(pixels * _POINTS_A_PIXEL, 1))}pt"
