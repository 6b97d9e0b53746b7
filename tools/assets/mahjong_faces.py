"""Draw the tile faces of Felt Mahjong into nbgames/pictures/mahjong/faces/.

    python tools/assets/mahjong_faces.py [FOLDER]

FOLDER holds NotoSerifCJK-Bold.ttc and NotoSansCJK-Bold.ttc, from Debian's `fonts-noto-cjk`. Their glyphs become
outlines, so the faces need no font where they are shown. faces.svg is the 3D scene's texture, and faces.png, which
the `chromium` on PATH renders from it, serves the flat picture. Both hold four rows of four faces, in the order of
the kinds; the last is blank, for covered tiles.
"""

import io
import math
import shutil
import sys
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTCollection  # type: ignore[import-untyped]
from PIL import Image
from playwright.sync_api import sync_playwright

OUT = Path(__file__).parents[2] / "nbgames" / "pictures" / "mahjong" / "faces"
WIDTH, HEIGHT = 200, 260
GREEN, BLUE, RED, INK, PINK, VIOLET = "#12753a", "#1450ad", "#c4161c", "#17202b", "#d92e68", "#7439b8"
CREAM = "#fcf5e0"


class Lettering:
    """One font's glyphs as SVG outlines, each defined once."""

    def __init__(self, path: Path, prefix: str) -> None:
        self.font = next(font for font in TTCollection(path).fonts if " TC" in font["name"].getDebugName(1))
        self.glyphs = self.font.getGlyphSet()
        self.prefix = prefix
        self.outlines: dict[str, str] = {}

    def line(self, text: str, baseline: float, size: float, color: str, spacing: int = 0, capital: float = 1) -> str:
        """`text` centred on the face. A `capital` above 1 enlarges the first letter, for small capitals."""
        x, uses = 0.0, ""
        for index, character in enumerate(text):
            glyph = self.glyphs[self.font.getBestCmap()[ord(character)]]
            pen = SVGPathPen(self.glyphs, lambda value: str(round(value)))
            glyph.draw(pen)
            name = f"{self.prefix}{ord(character):x}"
            self.outlines[name] = pen.getCommands()
            grow = capital if index == 0 else 1
            uses += use(name, f"scale({grow})") if grow != 1 else f'<use href="#{name}" x="{x:.0f}"/>'
            x += glyph.width * grow + spacing
        scale = size / 1000
        left = (WIDTH - (x - spacing) * scale) / 2
        return f'<g fill="{color}" transform="matrix({scale} 0 0 {-scale} {left:.1f} {baseline})">{uses}</g>'

    def definitions(self) -> str:
        return "".join(f'<path id="{name}" d="{outline}"/>' for name, outline in self.outlines.items())


def use(name: str, transform: str) -> str:
    return f'<use href="#{name}" transform="{transform}"/>'


def at(name: str, x: float, y: float, scale: float = 1, turn: float = 0, stretch: float | None = None) -> str:
    return use(name, f"translate({x:g} {y:g})rotate({turn:g})scale({scale:g} {stretch or scale:g})")


def around(name: str, count: int) -> str:
    return "".join(use(name, f"rotate({360 * index / count:g})") for index in range(count))


def shapes() -> str:
    """The parts that the symbols repeat, each around its own origin."""
    knots = "".join(f'<rect x="-17" y="{y - 5}" width="34" height="10" rx="5" fill="#0b552a"/>' for y in (-33, 0, 33))
    shine = "".join(f'<rect x="-6" y="{y}" width="5" height="17" rx="2.5" fill="#9be08f"/>' for y in (-25, 8))
    pips = "".join(
        f'<circle cx="{17.5 * math.sin(step * math.pi / 4):.1f}" cy="{17.5 * math.cos(step * math.pi / 4):.1f}" r="3"/>'
        for step in range(8)
    )
    return f"""
<linearGradient id="cream" x2="1" y2="1"><stop stop-color="#fffbee"/><stop offset="1" stop-color="#f6eccf"/></linearGradient>
<radialGradient id="blush" cx=".5" cy="1" r="1"><stop offset=".2" stop-color="#ffd3df"/><stop offset=".8" stop-color="#f0558a"/></radialGradient>
<linearGradient id="lilac" y1="1" x2="0" y2="0"><stop stop-color="#d9b8fa"/><stop offset=".7" stop-color="#8a45d6"/></linearGradient>
<g id="stalk"><path d="M-15-33Q-9-16-15 0Q-9 16-15 33H15Q9 16 15 0Q9-16 15-33Z" fill="#1c9447"/>{shine}{knots}</g>
<g id="leaf"><path d="M0 0Q-19-30 0-72Q19-30 0 0Z" fill="#239c4b"/><path d="M0-4V-54" stroke="#0b552a" stroke-width="2"/></g>
<g id="dot"><circle r="25" fill="{BLUE}"/><circle r="14" fill="none" stroke="{CREAM}" stroke-width="4.5"/><circle r="6" fill="#5aa2f0"/></g>
<g id="coin"><circle r="27" fill="{BLUE}"/><g fill="{CREAM}">{pips}<circle r="11"/></g><circle r="7.5" fill="#2f7fe0"/></g>
<path id="petal" d="M0 0C-40-22-28-58 0-58S40-22 0 0Z" fill="url(#blush)" stroke="#b81c55" stroke-width="2.5"/>
<g id="stamen"><path d="M0 0V-23" stroke="#a3154a" stroke-width="2"/><circle cy="-24" r="3.6" fill="#f7b500"/></g>
<g id="plum">{around("petal", 5)}{around("stamen", 10)}<circle r="9" fill="#ffd23e" stroke="#a3154a" stroke-width="2"/></g>
<path id="sepal" d="M0 0C-26-24-16-52 0-70C16-52 26-24 0 0Z" fill="url(#lilac)" stroke="#54228f" stroke-width="2.5"/>
<g id="orchid">{"".join(at("sepal", 0, 0, size, turn) for size, turn in ((0.92, 140), (0.92, -140), (1, 0), (1.08, 68), (1.08, -68)))}
<path d="M0-8C22-4 22 24 0 36C-22 24-22-4 0-8Z" fill="#ffd23e" stroke="#b26a00" stroke-width="2"/><ellipse cy="6" rx="6" ry="10" fill="#a3154a"/></g>
"""  # noqa: E501


def grid(name: str, xs: tuple[int, ...], ys: tuple[int, ...], scale: float, stretch: float | None = None) -> str:
    return "".join(at(name, x, y, scale, 0, stretch) for y in ys for x in xs)


def faces(serif: Lettering, sans: Lettering) -> list[str]:
    """The fifteen faces, in the order of the kinds."""

    def face(symbol: str, label: str, suit: str, color: str) -> str:
        name = sans.line(label, 221, 46 if label.isdigit() else 41, color)
        return symbol + name + sans.line(suit.upper(), 247, 21, "#4a3f2b", spacing=30, capital=1.2)

    def brush(glyph: str, baseline: int, size: int, color: str, weight: int) -> str:
        # The font's hairlines would vanish on a small tile, so they get an outline.
        line = serif.line(glyph, baseline, size, color)
        return f'<g stroke="{color}" stroke-width="{weight}" stroke-linejoin="round">{line}</g>'

    def characters(numeral: str, label: str, color: str) -> str:
        symbol = brush(numeral, 74, 74, color, 62) + brush("萬", 172, 106, RED, 18)
        return face(symbol, label, "Characters", RED)

    def wind(glyph: str, label: str) -> str:
        return face(brush(glyph, 156, 158, INK, 18), label, "Wind", INK)

    leaves = at("leaf", 112, 98, 1.1, 52) + at("leaf", 112, 98, 0.85, 104) + at("leaf", 88, 98, 1.05, -48)
    branch = '<path d="M22 172Q50 160 70 120T176 26M52 152Q100 170 160 152" fill="none" stroke="#5d3a1f" stroke-width="8" stroke-linecap="round"/>'  # noqa: E501
    buds = f'<g fill="{PINK}"><circle cx="174" cy="28" r="11"/><circle cx="26" cy="150" r="8"/></g>'
    grass = '<path d="M100 178Q60 120 12 132Q60 140 94 178ZM100 178Q140 116 190 128Q142 138 107 178ZM96 178V100H104V178Z" fill="#1c8a45"/>'  # noqa: E501
    return [
        face(leaves + at("stalk", 100, 96, 1.5, 0, 2.1), "1", "Bamboo", GREEN),
        face(at("stalk", 100, 53, 1.15, 0, 1.03) + grid("stalk", (60, 140), (135,), 1.15, 1.03), "3", "Bamboo", GREEN),
        face(grid("stalk", (46, 154), (53, 135), 1.08, 1.01) + at("stalk", 100, 94, 1.08), "5", "Bamboo", GREEN),
        face(grid("stalk", (35, 78, 122, 165), (53, 135), 1, 1.01), "8", "Bamboo", GREEN),
        face(grid("coin", (100,), (53, 137), 1.47), "2", "Dots", BLUE),
        face(grid("dot", (68, 132), (39, 95, 151), 1.04), "6", "Dots", BLUE),
        face(grid("dot", (43, 100, 157), (39, 95, 151), 1.02), "9", "Dots", BLUE),
        characters("三", "3", INK),
        characters("七", "7", BLUE),
        wind("東", "East"),
        wind("南", "South"),
        wind("西", "West"),
        wind("北", "North"),
        face(branch + buds + at("plum", 92, 82, 1.14, -8) + at("plum", 156, 148, 0.46, 20), "Plum", "Flower", PINK),
        face(grass + at("orchid", 100, 88, 1.1), "Orchid", "Flower", VIOLET),
    ]


def atlas(fonts: Path) -> str:
    serif, sans = Lettering(fonts / "NotoSerifCJK-Bold.ttc", "r"), Lettering(fonts / "NotoSansCJK-Bold.ttc", "s")
    paper = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#cream)"/>'
    inset = "matrix(.96 0 0 .96 4 6)"
    cells = "\n".join(
        f'<g transform="translate({index % 4 * WIDTH} {index // 4 * HEIGHT})">'
        f'{paper}<g transform="{inset}">{face}</g></g>'
        for index, face in enumerate([*faces(serif, sans), ""])
    )
    # WebGL 1 makes mipmaps only for sizes that are powers of two.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="1024" viewBox="0 0 {4 * WIDTH} {4 * HEIGHT}" '
        'preserveAspectRatio="none">\n'
        f"<defs>{shapes()}{serif.definitions()}\n{sans.definitions()}</defs>\n{cells}\n</svg>\n"
    )


def render(svg: str) -> Image.Image:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1024, "height": 1024})
        page.set_content(f'<body style="margin:0">{svg}')
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        browser.close()
    return shot.resize((2 * WIDTH, 2 * HEIGHT), Image.Resampling.LANCZOS)


def main() -> None:
    svg = atlas(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/opentype/noto"))
    (OUT / "faces.svg").write_text(svg, encoding="utf-8")
    render(svg).quantize(256, dither=Image.Dither.NONE).save(OUT / "faces.png", optimize=True)


if __name__ == "__main__":
    main()
