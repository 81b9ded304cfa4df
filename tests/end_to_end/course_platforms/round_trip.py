"""A class of 200 goes out to both platforms and comes back, as a bank and as printed sheets.

The marks must be those that the stand-in platforms give, from the exported XML alone.
Usage: round_trip.py WARPFIT_CLI [TEST...]
"""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

import canvas_site
import moodle_site
from classroom import Answer, Attempt, Question, Student, csv_text, flattened, generated_students, sit

CLI = sys.argv.pop(1)
SEED = "918273645"
RECIPE = ["--seed", SEED, "--kinds", "all"]
EXERCISES = 16
STUDENTS = generated_students(200)
TITLE = 'Week 3/4 <b>"作业"</b> & ]]>'


def run(*arguments: str, given: str = "", status: int = 0) -> str:
    """Standard output, or the message where it must fail."""
    done = subprocess.run([CLI, *arguments], input=given.encode(), capture_output=True, check=False)
    assert done.returncode == status and not (status and done.stdout), done.stderr.decode()
    return (done.stderr if status else done.stdout).decode()


def sit_bank(groups: Sequence[Sequence[Question]]) -> list[Attempt]:
    """Every tenth student finishes two attempts, and every ninth leaves a further one unfinished."""
    dice = random.Random(1)
    attempts = [sit(student, groups, dice, shuffle=True) for student in STUDENTS + STUDENTS[::10] + STUDENTS[::9]]
    for attempt in attempts[len(STUDENTS + STUDENTS[::10]) :]:
        attempt.finished = False
    dice.shuffle(attempts)
    return attempts


def best_of(attempts: Sequence[Attempt]) -> dict[Student, Attempt]:
    best: dict[Student, Attempt] = {}
    for attempt in attempts:
        if attempt.finished and (attempt.student not in best or attempt.score > best[attempt.student].score):
            best[attempt.student] = attempt
    return best


def scores_of(attempts: Sequence[Attempt]) -> dict[Student, int]:
    return {student: attempt.score for student, attempt in best_of(attempts).items()}


class RoundTrip(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.moodle_list = self.roster(
            "moodle.csv",
            [("First name", "Last name", "ID number", "Email address")]
            + [(one.first, one.last, one.number, one.email) for one in STUDENTS],
        )
        self.canvas_list = self.roster(
            "canvas.csv",
            [("Student", "ID", "SIS User ID", "SIS Login ID", "Section"), ("    Points Possible", "", "", "", "")]
            + [(f"{one.last}, {one.first}", one.canvas_id, one.number, one.email, "Lab A") for one in STUDENTS],
        )

    def roster(self, name: str, rows: Sequence[Sequence[str]]) -> list[str]:
        (self.folder / name).write_bytes(csv_text(rows).encode())
        return ["--roster", str(self.folder / name)]

    def export(self, language: str, *flags: str) -> str:
        return run("exercises", *RECIPE, "--count", str(EXERCISES), "--title", TITLE, "--language", language, *flags)

    def check_bank(self, groups: Sequence[Sequence[Question]]) -> None:
        self.assertEqual([len({question.html for question in group}) for group in groups], [10] * EXERCISES)
        for question in (question for group in groups for question in group):
            self.assertNotIn(SEED, repr(question))
            self.assertTrue(question.is_choice or all(answer.right or answer.feedback for answer in question.answers))

    def check_marks(self, report: str, attempts: Sequence[Attempt], *flags: str) -> None:
        lines = run("mark", "-", *RECIPE, "--json", *flags, given=report).splitlines()
        marked = {line["id"]: line["answers"] for line in map(json.loads, lines)}
        self.assertEqual(len(lines), len(STUDENTS))
        seen = set()
        for student, attempt in best_of(attempts).items():
            self.assertEqual(len(marked[student.number]), EXERCISES)
            for question, given in attempt.responses:
                answer = marked[student.number][question.exercise - 1]
                where = f"{student}: {given!r} to {flattened(question.html, ' ')}"
                self.assertEqual(answer["verdict"], question.verdict(given), where)
                known = question.matched(given)
                if known and known.feedback:
                    self.assertTrue(answer["slips"], where)
                seen.add(answer["verdict"])
        self.assertEqual(seen, {"right", "wrong", "blank"})

    def test_moodle_bank(self) -> None:
        for bank_language, site_language in (("en", "zh_CN"), ("zh_CN", "en")):
            groups = list(moodle_site.import_bank(self.export(bank_language, "--moodle")).values())
            self.check_bank(groups)
            attempts = sit_bank(groups)
            report = moodle_site.responses_report(attempts, site_language)
            self.check_marks(report, attempts, *(self.moodle_list if bank_language == "en" else []))
        for roster in ([], self.moodle_list):
            marks = run("mark", "-", *RECIPE, "--csv", *roster, given=report)
            self.assertEqual(moodle_site.import_grades(marks, STUDENTS, "Email address"), scores_of(attempts))

    def test_moodle_bank_without_question_text(self) -> None:
        groups = list(moodle_site.import_bank(self.export("en", "--moodle")).values())
        dice = random.Random(2)
        attempts = [sit(student, groups, dice, shuffle=False) for student in STUDENTS]
        report = moodle_site.responses_report(attempts, "en", with_text=False)
        for roster in ([], self.moodle_list):
            self.assertIn('tick "question text"', run("mark", "-", *RECIPE, *roster, given=report, status=2))

    def test_canvas_package(self) -> None:
        for language, roster in (("en", self.canvas_list), ("zh_CN", [])):
            self.export(language, "--qti", str(self.folder / "quiz.zip"))
            title, groups = canvas_site.import_package(self.folder / "quiz.zip")
            self.assertEqual(title, TITLE)
            self.check_bank(groups)
            attempts = sit_bank(groups)
            report = canvas_site.student_analysis(attempts)
            self.check_marks(report, attempts, *roster)
        for flags in (["--canvas"], ["--canvas", *self.moodle_list], ["--csv", *self.canvas_list]):
            marks = run("mark", "-", *RECIPE, *flags, given=report)
            self.assertEqual(canvas_site.import_grades(marks, STUDENTS), scores_of(attempts))

    def sit_sheets(self, roster: Sequence[str]) -> list[Attempt]:
        """The quiz only has a box for each exercise. The key says what is right for each student."""
        attempts = {student.number: Attempt(student) for student in STUDENTS}
        dice = random.Random(3)
        for line in map(json.loads, self.export("en", "--json", *roster).splitlines()):
            right = line["answer"].get("value", line["answer"]["blocks_per_sm"])
            answers = [Answer(str(choice), choice == right) for choice in line.get("choices", [right])]
            question = Question(line["number"], f"<p>Exercise {line['number']}</p>", "choices" in line, answers)
            for number in [line["student"]] if roster else attempts:
                attempts[number].responses.append((question, question.respond(dice)))
        return list(attempts.values())

    def test_printed_sheets(self) -> None:
        for roster in ([], self.moodle_list):
            attempts = self.sit_sheets(roster)
            self.check_marks(moodle_site.responses_report(attempts, "en", with_text=False), attempts, *roster)
            for attempt in attempts:
                attempt.responses.reverse()
            self.check_marks(moodle_site.responses_report(attempts, "zh_CN"), attempts, *roster)
            self.check_marks(canvas_site.student_analysis(attempts), attempts, *(self.canvas_list if roster else []))


if __name__ == "__main__":
    unittest.main()
