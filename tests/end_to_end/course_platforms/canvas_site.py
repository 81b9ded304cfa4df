"""A stand-in for Canvas: it imports a QTI package, writes the Student Analysis, and imports grades."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from classroom import Answer, Attempt, Question, Student, csv_text, flattened


def text_at(node: ElementTree.Element, path: str) -> str:
    return node.findtext(".//" + "/".join("{*}" + name for name in path.split("/")), "")


def import_item(exercise: int, item: ElementTree.Element) -> Question:
    feedback = {node.get("ident"): text_at(node, "mattext") for node in item.findall("{*}itemfeedback")}
    assert {node.get("linkrefid") for node in item.findall(".//{*}displayfeedback")} == set(feedback)
    assert "general_fb" in feedback
    conditions = item.findall(".//{*}respcondition")
    is_choice = text_at(item, "fieldentry") == "multiple_choice_question"
    if is_choice:
        right = [text_at(node, "varequal") for node in conditions if text_at(node, "setvar") == "100"]
        answers = [
            Answer(text_at(node, "mattext"), node.get("ident") in right, feedback.get(f"{node.get('ident')}_fb", ""))
            for node in item.findall(".//{*}response_label")
        ]
    else:
        # Canvas takes every number in a condition as right, whatever its score.
        answers = [
            Answer(exact, True, tolerance=float(text_at(node, "varlte")) - float(exact))
            for node in conditions
            if (exact := text_at(node, "varequal"))
        ]
        for line in flattened(feedback.get("general_incorrect_fb", ""), "\n").splitlines():
            answers.append(Answer(re.findall(r"\d+(?:\.\d+)?", line)[0], False, line))
    return Question(exercise, text_at(item, "presentation/material/mattext"), is_choice, answers)


def import_package(path: Path) -> tuple[str, list[list[Question]]]:
    """The quiz's title and its groups."""
    with zipfile.ZipFile(path) as package:
        assert package.testzip() is None
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        quiz, settings = (
            ElementTree.fromstring(package.read(file.attrib["href"])) for file in manifest.findall(".//{*}file")
        )
    assessment = quiz[0]
    assert settings.get("identifier") == assessment.get("ident")
    assert text_at(settings, "title") == assessment.get("title")
    ids = [node.get("ident") for node in assessment.findall(".//{*}item")]
    assert len(set(ids)) == len(ids)
    groups = assessment.findall("{*}section/{*}section")
    assert all(text_at(group, "selection_number") == "1" for group in groups)
    return text_at(settings, "title"), [
        [import_item(index + 1, item) for item in group.findall("{*}item")] for index, group in enumerate(groups)
    ]


def as_typed(question: Question, given: str) -> str:
    """The quiz's page puts separators into a number."""
    return f"{int(given):,}" if given.isdigit() and not question.is_choice else given


def student_analysis(attempts: Sequence[Attempt]) -> str:
    """Questions have columns in the order in which attempts first met them. Unfinished attempts are left out."""
    attempts = [attempt for attempt in attempts if attempt.finished]
    texts = list(dict.fromkeys(question.html for attempt in attempts for question, _ in attempt.responses))
    heading = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt"]
    for index, html in enumerate(texts):
        heading += [f"{81000 + index}: {flattened(html, '')}", "1.0"]
    rows: list[Sequence[object]] = [[*heading, "n correct", "n incorrect", "score"]]
    tries: dict[Student, int] = {}
    for attempt in attempts:
        student = attempt.student
        tries[student] = tries.get(student, 0) + 1
        cells = {
            question.html: (as_typed(question, given), float(question.verdict(given) == "right"))
            for question, given in attempt.responses
        }
        rows.append(
            [
                *(student.name, student.canvas_id, student.number, "Lab A, Lab B", "3, 4", ""),
                *("2026-05-04 09:20:00 UTC", tries[student]),
                *(cell for html in texts for cell in cells.get(html, ("", ""))),
                *(attempt.score, len(cells) - attempt.score, float(attempt.score)),
            ]
        )
    return csv_text(rows)


def import_grades(text: str, students: Sequence[Student]) -> dict[Student, float]:
    """Every column after the section is an assignment, so there must be just one."""
    heading, points, *rows = csv.reader(io.StringIO(text.lstrip("\ufeff")))
    assert heading[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"] and len(heading) == 6
    assert "Points Possible" in points[0]
    by_id = {student.canvas_id: student for student in students}
    by_number = {student.number: student for student in students}
    return {by_id[row[1]] if row[1] else by_number[row[2]]: float(row[5]) for row in rows}
