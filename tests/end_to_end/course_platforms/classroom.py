"""Generated students, and how they answer the questions that a platform has imported."""

import csv
import io
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser

NAMES = [("Wang", "Wei"), ("王", "伟"), ("欧阳", "娜"), ("O'Neil, Jr.", "Zoë"), ("Sum", 'Kim "K"')]


@dataclass(frozen=True)
class Student:
    last: str
    first: str
    number: str
    email: str
    canvas_id: str

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"


def generated_students(count: int) -> list[Student]:
    """Half of them share five names."""
    return [
        Student(
            *(NAMES[index % len(NAMES)] if index % 2 else (f"Student{index}", "Test")),
            number=f"{260000 + index:08}",
            email=f"s{index}@example.org",
            canvas_id=str(5000 + 7 * index),
        )
        for index in range(count)
    ]


@dataclass(frozen=True)
class Answer:
    given: str
    right: bool
    feedback: str = ""
    tolerance: float = 0


@dataclass
class Question:
    exercise: int
    html: str
    is_choice: bool
    answers: list[Answer]

    def matched(self, given: str) -> Answer | None:
        for answer in self.answers if given else []:
            if (
                answer.given == given
                if self.is_choice
                else abs(float(given.replace(",", "")) - float(answer.given)) <= answer.tolerance + 1e-9
            ):
                return answer
        return None

    def verdict(self, given: str) -> str:
        answer = self.matched(given)
        return "blank" if not given else "right" if answer and answer.right else "wrong"

    def respond(self, dice: random.Random) -> str:
        """Right, by a known slip, blank, or wrong for no known reason."""
        right = [answer.given for answer in self.answers if answer.right]
        slips = [answer.given for answer in self.answers if not answer.right]
        wild = [answer.given for answer in self.answers] if self.is_choice else [str(dice.randrange(700, 999))]
        return dice.choice(dice.choices([right, slips or wild, [""], wild], weights=[6, 2, 1, 1])[0])


@dataclass
class Attempt:
    student: Student
    finished: bool = True
    responses: list[tuple[Question, str]] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(question.verdict(given) == "right" for question, given in self.responses)


def sit(student: Student, groups: Sequence[Sequence[Question]], dice: random.Random, shuffle: bool) -> Attempt:
    drawn = [dice.choice(group) for group in groups]
    if shuffle:
        dice.shuffle(drawn)
    return Attempt(student, responses=[(question, question.respond(dice)) for question in drawn])


def flattened(html: str, between: str) -> str:
    pieces: list[str] = []

    class Words(HTMLParser):
        def handle_data(self, data: str) -> None:
            pieces.append(data.strip())

    Words().feed(html)
    return between.join(filter(None, pieces))


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
