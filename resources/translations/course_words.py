"""Prints the words of the shipped lessons and examples as PO messages, for update.sh."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent
LESSON_KEYS = {"title", "summary", "takeaway", "text", "hint", "question", "given", "working", "done"}


def lesson_words(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, part in value.items():
            if name != "scenario":
                yield from lesson_words(part, name)
    elif isinstance(value, list):
        for part in value:
            yield from lesson_words(part, key)
    elif isinstance(value, str) and key in LESSON_KEYS:
        yield value
    elif isinstance(value, str) and key == "code":
        yield from re.findall(r"// (.+)", value)


def print_message(path: Path, context: str, english: str) -> None:
    print(f"\n#: {path.relative_to(RESOURCES.parent)}")
    print(f'msgctxt "{context}"\nmsgid {json.dumps(english, ensure_ascii=False)}\nmsgstr ""')


def main() -> None:
    for path in sorted(RESOURCES.glob("lessons/*.json")):
        for english in lesson_words(json.loads(path.read_bytes())):
            print_message(path, "lesson", english)
    for path in sorted(RESOURCES.glob("examples/*.json")):
        example = json.loads(path.read_bytes())
        for english in (example["name"], example["note"]):
            print_message(path, "example", english)


if __name__ == "__main__":
    main()
