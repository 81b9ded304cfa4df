"""A stand-in for Moodle: it imports a bank, writes the Responses report, and imports grades."""

import csv
import io
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from classroom import Answer, Attempt, Question, Student, csv_text, flattened

HEADINGS = {
    "en": "Last name,First name,ID number,Email address,Status,Started,Completed,Duration,Grade/{:.2f},"
    "Question {},Response {},Right answer {},Finished,In progress,Overall average",
    "zh_CN": "姓,名,学号,Email地址,状态,开始时间,完成时间,用时,成绩/{:.2f},"
    "试题 {},回答{},标准答案{},完成,进行中,总平均",
}


def import_bank(xml: str) -> dict[str, list[Question]]:
    """By category."""
    categories: dict[str, list[Question]] = {}
    category = ""
    for node in ElementTree.fromstring(xml.encode()).findall("question"):
        if node.get("type") == "category":
            category = re.split(r"(?<!/)/(?!/)", node.findtext("category/text", ""))[-1]
            continue
        assert node.get("type") in ("numerical", "multichoice") and node.findtext("name/text")
        assert flattened(node.findtext("generalfeedback/text", ""), " ")
        answers = [
            Answer(
                flattened(answer.findtext("text", ""), " "),
                answer.get("fraction") == "100",
                flattened(answer.findtext("feedback/text", ""), " "),
                float(answer.findtext("tolerance", "0")),
            )
            for answer in node.findall("answer")
        ]
        questions = categories.setdefault(category, [])
        html = node.findtext("questiontext/text", "")
        questions.append(Question(len(categories), html, node.get("type") == "multichoice", answers))
    return categories


def summary(question: Question) -> str:
    choices = ": " + "; ".join(answer.given for answer in question.answers) if question.is_choice else ""
    return flattened(question.html, "\n\n") + choices


def responses_report(attempts: Sequence[Attempt], language: str, with_text: bool = True) -> str:
    *about, grade, text, response, right, finished, in_progress, average = HEADINGS[language].split(",")
    count = len(attempts[0].responses)
    columns = [text, response, right] if with_text else [response]
    rows = [[*about, grade.format(count), *(word.format(n + 1) for n in range(count) for word in columns)]]
    for attempt in attempts:
        student = attempt.student
        row = [student.last, student.first, student.number, student.email]
        if attempt.finished:
            row += [finished, "4 May 2026  9:00 AM", "4 May 2026  9:20 AM", "20 mins", f"{attempt.score:.2f}"]
        else:
            row += [in_progress, "4 May 2026  9:00 AM", "-", "-", "-"]
        for question, given in attempt.responses:
            key = next(answer.given for answer in question.answers if answer.right)
            row += [summary(question), given or "-", key] if with_text else [given or "-"]
        rows.append(row)
    rows.append([average, *[""] * (len(about) - 1), "5.00", *[""] * (count * len(columns))])
    return "\ufeff" + csv_text(rows)


def import_grades(text: str, students: Sequence[Student], map_from: str) -> dict[Student, float]:
    """With a column mapped to the email address, and `score` to a grade. One unknown user stops the import."""
    by_email = {student.email: student for student in students}
    return {by_email[row[map_from]]: float(row["score"]) for row in csv.DictReader(io.StringIO(text.lstrip("\ufeff")))}
