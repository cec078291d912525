"""A folder of findings to hand on: four tables, and one page that needs no network, script or Python."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from kit.app import sections, templates
from kit.app.analysis import Analysis
from kit.app.export import csv_bytes, with_scores, write_csv
from kit.app.methods import methods_paragraph
from kit.app.outputs import fingerprint
from kit.app.validation import Validation
from kit.app.wording import as_flag
from kit.files import replacing_all
from kit.notes import worded
from kit.views import text

_TABLES: dict[str, Callable[[Analysis], Any]] = {
    "scores.csv": lambda analysis: with_scores(analysis.documents, analysis.scores.documents),
    "mentions.csv": lambda analysis: analysis.mentions.round({"contribution": 6}),
    "phrases.csv": lambda analysis: analysis.totals.round(6),
    "unexpected.csv": lambda analysis: analysis.unexpected.round({"surprise": 3}),
}
FILES = (*_TABLES, "report.html")
_LEADING_COLUMNS, _MOST_COLUMNS, _EXAMPLES = 4, 24, 6
_LONGEST_EXAMPLE = 500  # Characters
_AT_ONCE = 10_000  # Rows, since a table takes several times its size while it becomes CSV.


def content(name: str, analysis: Analysis, checked: Validation | None) -> bytes:
    """One of ``FILES``."""
    return csv_bytes(_TABLES[name](analysis)) if name in _TABLES else page(analysis, checked).encode("utf-8")


def write_report(analysis: Analysis, checked: Validation | None, folder: Path) -> None:
    """Write ``FILES`` into the folder. Either all of the old ones are replaced, or none."""
    folder.mkdir(parents=True, exist_ok=True)
    with replacing_all([folder / name for name in FILES]) as drafts:
        *tables, html = drafts
        for draft, table in zip(tables, _TABLES.values(), strict=True):
            _write(table(analysis), draft)
        mark = f'<meta name="kit-tables" content="{" ".join(map(fingerprint, tables))}">\n<title>'
        html.write_bytes(page(analysis, checked).replace("<title>", mark, 1).encode("utf-8"))


def _write(rows: pd.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        write_csv((rows[first : first + _AT_ONCE] for first in range(0, max(len(rows), 1), _AT_ONCE)), file)


def page(analysis: Analysis, checked: Validation | None) -> str:
    """The report as HTML. Its size does not grow with the corpus."""
    scores, groupings, unexpected = analysis.scores, list(analysis.compared[0].values()), analysis.unexpected
    groups = [sections.groups(analysis, groups) for groups in groupings[:_MOST_COLUMNS]]
    paragraph, references = methods_paragraph(scores, checked)
    return templates.page(
        title=analysis.title,
        feeling=sections.feeling(analysis, checked, as_flag),
        findings=sections.findings(analysis),
        aspects=sections.aspects(analysis),
        groups=groups[:_LEADING_COLUMNS],
        more_groups=groups[_LEADING_COLUMNS:],
        undrawn=len(groupings) - len(groups),
        left_out=sections.left_out(analysis, as_flag),
        lesser_complaints=sections.lesser_complaints(analysis),
        contrary={
            polarity: sections.contrary(analysis, unexpected[unexpected["polarity"] == polarity][:_EXAMPLES])
            for polarity in ("positive", "negative")
        },
        paragraph=paragraph,
        references=references,
        checked=checked,
        notes=[worded(note, as_flag) for note in dict.fromkeys([*analysis.corpus.notes, *scores.notes])],
        phrases={"Praise": _phrases(analysis, 1), "Criticism": _phrases(analysis, -1)},
        examples=[Markup(scores.explain(id)._repr_html_()) for id in _examples(analysis)],
    )


def _phrases(analysis: Analysis, side: int) -> list[tuple[str, int, Markup]]:
    counts = analysis.phrases["documents"][side * analysis.phrases["weight"] > 0][:_EXAMPLES]
    return [(phrase, n, Markup(text.passages(analysis.scores.passages(phrase, k=3)))) for phrase, n in counts.items()]


def _examples(analysis: Analysis) -> list[Any]:
    """The most positive and the most negative review that is short enough to read at a glance."""
    documents = analysis.scores.documents[analysis.documents["text"].str.len() <= _LONGEST_EXAMPLE]
    short = documents.set_index("id")["score"]
    return [*short[short > 0].nlargest(1).index, *short[short < 0].nsmallest(1).index]
