#!/usr/bin/env python3
"""Joins the page, its scripts and the compiled program into a site, and into one HTML file."""

import argparse
import base64
import gzip
import hashlib
import html
import json
import string
from pathlib import Path

from site_languages import font_sizes, page_words

HERE = Path(__file__).resolve().parent
PIECES = 20
SOURCE_ARCHIVE = "warpfit-source.tar.gz"


def notice(title: str, path: Path) -> str:
    text = html.escape(path.read_text(encoding="utf-8"))
    return f"<details><summary>{html.escape(title)}</summary><pre>{text}</pre></details>"


def link(address: str) -> str:
    return f'<a href="{html.escape(address)}">{html.escape(address)}</a>'


def inline_start(packed: bytes) -> str:
    size = -(-len(packed) // PIECES)
    pieces = (base64.b64encode(packed[at * size : (at + 1) * size]).decode() for at in range(PIECES))
    return "\n".join(f'<script>addPiece({PIECES}, "{piece}")</script>' for piece in pieces)


def publish(site: Path, stem: str, packed: bytes) -> str:
    # Not .gz, which some servers unpack. The digest keeps a cached page from meeting a newer file.
    name = f"{stem}-{hashlib.sha256(packed).hexdigest()[:8]}.bin"
    (site / name).write_bytes(packed)
    return name


def fonts_script(fonts: list[dict[str, str]]) -> str:
    return f"<script>fonts.left = {json.dumps(fonts)}</script>\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="warpfit.js, with warpfit.wasm beside it")
    parser.add_argument("site", type=Path, help="a folder")
    parser.add_argument("single_file", type=Path)
    parser.add_argument("--version", required=True)
    parser.add_argument("--source-url", default="", help="where the source is published, if it is")
    parser.add_argument("--notice", nargs=2, action="append", default=[], metavar=("TITLE", "FILE"))
    arguments = parser.parse_args()

    packed = gzip.compress(arguments.program.with_suffix(".wasm").read_bytes(), mtime=0)
    name = publish(arguments.site, "warpfit", packed)
    fonts = [gzip.compress(font, mtime=0) for font in font_sizes()]
    site_start = fonts_script([{"name": publish(arguments.site, "font", font)} for font in fonts])
    site_start += f'<script>startFromServer("{name}", {len(packed)})</script>'
    # One file can fetch nothing later, so it holds the common characters.
    file_start = fonts_script([{"base64": base64.b64encode(fonts[1]).decode()}]) + inline_start(packed)

    scripts = [arguments.program, *(HERE / f"{part}.js" for part in ("keys", "storage", "fonts", "words", "page"))]
    words = json.dumps(page_words()).replace("<", "\\u003c")
    icon = base64.b64encode((HERE.parent / "packaging/warpfit.svg").read_bytes()).decode()
    page = string.Template((HERE / "page.html").read_text(encoding="utf-8"))
    shared = {
        "icon": f"data:image/svg+xml;base64,{icon}",
        "version": html.escape(arguments.version),
        "notices": "\n".join(notice(title, Path(file)) for title, file in arguments.notice),
        "scripts": "\n".join([f"const pageWords = {words};", *(script.read_text("utf-8") for script in scripts)]),
    }
    site_source = f'<span id="source-here"></span> {link(arguments.source_url or SOURCE_ARCHIVE)}'
    file_source = f'<span id="source-beside"></span> {SOURCE_ARCHIVE}'
    for file, source, start in (
        (arguments.site / "index.html", site_source, site_start),
        (arguments.single_file, site_source if arguments.source_url else file_source, file_start),
    ):
        file.write_text(page.substitute(shared, source=source, start=start), encoding="utf-8")


if __name__ == "__main__":
    main()
