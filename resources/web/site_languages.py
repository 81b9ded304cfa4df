"""What the page needs of the translations: its own sentences, and a font with the glyphs."""

import gettext
import io
import subprocess
import tempfile
from pathlib import Path

CATALOGUES = sorted((Path(__file__).resolve().parent.parent / "translations").glob("*.po"))
QT_WORDS = Path("/usr/share/qt6/translations")
FONT = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
# Inter and DejaVu have what comes before this.
FIRST_LETTER = 0x2E80
EVERY_LETTER = {chr(code) for code in range(FIRST_LETTER, 0x10000) if not 0xD800 <= code < 0xF900}


def page_words() -> dict[str, dict[str, str]]:
    words = {}
    for catalogue in CATALOGUES:
        used = subprocess.check_output(["msggrep", "--force-po", "--location=resources/web/words.js", catalogue])
        compiled = subprocess.check_output(["msgfmt", "--output-file=-", "-"], input=used)
        # The class has no public way to list its messages.
        messages = vars(gettext.GNUTranslations(io.BytesIO(compiled)))["_catalog"] if compiled else {}
        words[catalogue.stem] = {english: translated for english, translated in messages.items() if english}
    return words


def subset(letters: set[str]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        text, font = Path(folder, "letters.txt"), Path(folder, "font.ttf")
        text.write_text("".join(sorted(letters & EVERY_LETTER)), encoding="utf-8")
        flags = ["--font-number=0", "--no-hinting", "--layout-features=", "--drop-tables+=vhea,vmtx,FFTM"]
        # Text that was laid out with a smaller font must keep its letters in a larger one.
        flags.append("--retain-gids")
        subprocess.run(["pyftsubset", FONT, *flags, f"--text-file={text}", f"--output-file={font}"], check=True)
        return font.read_bytes()


def font_sizes() -> list[bytes]:
    """Each holds the one before: the program's own words, with Qt's; the common characters (GB 2312); all."""
    own = {letter for catalogue in CATALOGUES for letter in catalogue.read_text(encoding="utf-8")}
    for qt_words in (QT_WORDS / f"qtbase_{catalogue.stem}.qm" for catalogue in CATALOGUES):
        if qt_words.exists():
            own |= set(subprocess.check_output(["/usr/lib/qt6/bin/lconvert", "-of", "ts", qt_words], encoding="utf-8"))
    common = {letter for letter in EVERY_LETTER if letter.encode("gb2312", errors="ignore")}
    return [subset(own), subset(own | common), subset(EVERY_LETTER)]
