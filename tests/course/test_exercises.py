import re
import sys

import numpy as np
import pandas as pd
import pytest

from kit import exercises
from kit.app.course import copy_course
from kit.exercises.marking import CHECKS
from kit.exercises.solutions import solutions
from tests.course.running import PATHS, cells, execute, ran

# A likely mistake for each exercise, and some words of the advice that it should get.
MISTAKES = {
    "00.1": ("'The food was bad.'", "calls that negative"),
    "00.2": ("themes.index[0]", "polarity='positive'"),
    "01.1": ("4", "comma is not counted"),
    "01.2": ("3", "outside the phrase"),
    "01.3": ("'select label, count(*) from tokens join documents using (id) group by label'", "punctuation"),
    "02.1": ("0.13", "natural logarithm"),
    "02.2": ("lambda a, b, c, d: (a*d - b*c) ** 2 / ((a+b) * (c+d) * (a+c) * (b+d))", "Multiply by N"),
    "02.3": ("kit.select_bitags(polarity, k=3)", "three tags"),
    "03.1": ("lambda both, first, second, total: log2(both / (first * second))", "Divide each count"),
    "03.2": ("log2(1 / 2)", "how common each seed is"),
    "03.3": ("(0.86 - 0.5) / 0.5", "not a half"),
    "04.1": ("1", "Gaps are allowed"),
    "04.2": ("lambda items, pattern: all(item in items for item in pattern)", "order matters"),
    "04.3": ("'NEG very/ADV good/ADJ'", "misses “It was never very funny.”"),
    "05.1": ("3", "same place"),
    "05.2": ("{'angry': ['furious']}", "not found yet"),
    "05.3": ("lambda d, u, r: u > d and u >= r", "R must not help"),
    "06.1": ("0.4", "That is the sentiment"),
    "06.2": ("general", "keep what edit returns"),
    "07.1": ("0.95", "a bi-tag has two"),
    "07.2": ("['PRP', 'RB', 'VBD', 'DT', 'JJ', 'NN']", "“rooms”"),
    "08.1": ("lambda scores, column: scores.by('hotel')['mean'].idxmin()", "column that you are given"),
    "08.2": ("lambda scores: scores.documents['mixed'].sum()", "their share"),
    "09.1": ("lambda m, a: ((m['aspect'] == a) & (m['polarity'] == 'negative')).sum()", "counts clauses"),
    "09.2": ("lambda themes: themes['stars'].idxmin()", "few reviews have it"),
    "10.1": ("1.96 * 0.9 * 0.1 / 0.05**2", "Square the 1.96"),
    "10.2": ("lambda everywhere, sample, labels: everywhere + sample - labels", "wrong way"),
}


def question(number):
    """The cell to fill in."""
    (source,) = [cell.source for cell in cells(number[:2]) if f'exercises.check("{number}"' in cell.source]
    return source


def solved(number):
    """The notebook's variables once the solution's code has run."""
    names = dict(ran(number[:2]).names)
    for code in re.findall(r"```python\n(.*?)```", solutions()[number], re.DOTALL):
        execute(code, names)
    return names


@pytest.mark.parametrize("number", sorted(CHECKS))
def test_a_check_accepts_its_solution_and_rejects_the_untouched_cell_and_a_mistake(number):
    run = ran(number[:2])
    untouched = run.values[question(number)]
    assert not untouched.right and "three dots" in untouched.message

    assert repr(execute(question(number).splitlines()[-1], solved(number))) == f"✓ {number} is right."

    mistake, advice = MISTAKES[number]
    mark = exercises.check(number, execute(mistake, dict(run.names)))
    assert not mark.right and advice in mark.message


@pytest.mark.parametrize("number", sorted(CHECKS))
def test_a_check_gives_advice_whatever_it_is_handed(number):
    odd = [None, float("nan"), [None], {1: 2}, np.arange(3), pd.DataFrame({"a": [1, 2]}), pd.NA, 10**400]
    functions = [lambda *_: 1 / 0, lambda: 1, lambda *_: None, lambda *_: pd.Series([1, 2]), sys.exit]
    for answer in [*odd, "<b>?", *functions]:
        mark = exercises.check(number, answer)
        assert not mark.right and mark.message.startswith(f"✗ {number}: ")
        assert "<b>" not in mark._repr_html_()


@pytest.mark.parametrize(
    ("number", "answer", "advice"),
    [
        ("03.1", lambda *_: 1 / 0, "Given 2, 3, 3, 5, your function stopped with ZeroDivisionError"),
        ("03.1", lambda *_: None, "Does it end with return?"),
        ("03.1", 0.15, "no brackets"),
        ("01.1", "3", "should be a number, not '3'"),
        ("01.3", "selec label", "syntax error"),
        (1.1, 3, "in quotes"),
    ],
)
def test_the_advice_names_the_slip(number, answer, advice):
    assert advice in exercises.check(number, answer).message


def test_every_question_has_a_solution_and_every_notebook_a_check():
    text = "\n".join(cell.source for number in PATHS for cell in cells(number))
    assert re.findall(r"^\*\*(\d\d\.\d)\*\*", text, re.MULTILINE) == list(solutions())
    assert re.findall(r'exercises\.check\("(.*?)"', text) == sorted(CHECKS)
    assert {number[:2] for number in CHECKS} == set(PATHS)
    assert "no such exercise" in exercises.solution("99.9").data


@pytest.mark.parametrize("number", [key for key, text in solutions().items() if key not in CHECKS and "```" in text])
def test_the_code_for_an_open_question_gives_a_table(number):
    code = re.findall(r"```python\n(.*?)```", solutions()[number], re.DOTALL)[-1]
    assert len(execute(code, dict(ran(number[:2]).names))) >= 2


def test_a_student_gets_the_notebooks_without_the_solutions(tmp_path):
    copy_course(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in PATHS.values()} | {"sample_reviews.csv"}
