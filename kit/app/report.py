"""A folder of findings to hand on: three tables, and one page that needs no network, script or Python."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

import kit
from kit.app import sections
from kit.app.export import csv_bytes, with_scores
from kit.app.findings import Material
from kit.app.methods import methods_paragraph
from kit.app.outputs import fingerprint
from kit.app.wording import as_flag
from kit.files import replacing_all
from kit.notes import Topic, about
from kit.views import text, theme

FILES = ("scores.csv", "phrases.csv", "unexpected.csv", "report.html")
_MOST_COLUMNS, _EXAMPLES = 5, 6
_LONGEST_EXAMPLE = 1200  # Characters


def makers(material: Material, scores: kit.Scores, title: str) -> dict[str, Callable[[], bytes]]:
    """For each of ``FILES``, a function that gives its content."""
    rows = material.documents[material.documents["id"].isin(scores.documents["id"])]
    contents: list[Callable[[], bytes]] = [
        lambda: csv_bytes(with_scores(rows, scores.documents)),
        lambda: csv_bytes(scores.totals().round(6)),
        lambda: csv_bytes(material.unexpected(scores).round(3)),
        lambda: page(material, scores, title).encode("utf-8"),
    ]
    return dict(zip(FILES, contents, strict=True))


def write_report(material: Material, scores: kit.Scores, title: str, folder: Path) -> None:
    """Write ``FILES`` into the folder. Either all of the old ones are replaced, or none."""
    folder.mkdir(parents=True, exist_ok=True)
    with replacing_all([folder / name for name in FILES]) as drafts:
        for draft, make in zip(drafts, makers(material, scores, title).values(), strict=True):
            draft.write_bytes(make())
        *tables, html = drafts
        mark = f'<meta name="kit-tables" content="{" ".join(map(fingerprint, tables))}">\n<title>'
        html.write_bytes(html.read_bytes().replace(b"<title>", mark.encode("ascii"), 1))


def page(material: Material, scores: kit.Scores, title: str) -> str:
    """The report as HTML. Its size does not grow with the corpus."""
    totals, unexpected = scores.totals(), material.unexpected(scores)
    columns = (column for column in material.columns if column != "label" or "rating" not in material.columns)
    groups = list(
        islice(filter(None, (sections.by_column(scores, name, always=False) for name in columns)), _MOST_COLUMNS)
    )
    poles = {"Praise": totals[totals["weight"] > 0], "Criticism": totals[totals["weight"] < 0]}
    paragraph, references = methods_paragraph(scores)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("kit.app", "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["drawn"] = _drawn
    return environment.get_template("report.html").render(
        title=title,
        notes=[note.worded(as_flag) for note in dict.fromkeys([*material.corpus.notes, *scores.notes])],
        warnings=about(scores.notes, Topic.MOSTLY_FOREIGN),
        overview=sections.overview(material, scores),
        groups=groups,
        aspects=sections.aspects(scores),
        phrase_map=[sections.phrase_map(totals)] if len(totals) else [],
        poles={
            name: [
                (phrase, count, text.passages(scores.passages(phrase, k=3)))
                for phrase, count in rows["documents"].head(_EXAMPLES).items()
            ]
            for name, rows in poles.items()
        },
        examples=[scores.explain(id)._repr_html_() for id in _examples(material, scores)],
        unexpected={
            polarity: [
                text.against_the_grain(material.texts[row["id"]], row, whole=False)
                for _, row in unexpected[unexpected["polarity"] == polarity].head(_EXAMPLES).iterrows()
            ]
            for polarity in ("positive", "negative")
        },
        paragraph=paragraph,
        references=references,
    )


def _examples(material: Material, scores: kit.Scores) -> list[Any]:
    """The most positive and the most negative review that is short enough to read at a glance."""
    documents = scores.documents.set_index("id")
    short = documents[material.texts.str.len()[documents.index] <= _LONGEST_EXAMPLE]["score"]
    return [*short[short > 0].nlargest(1).index, *short[short < 0].nsmallest(1).index]


def _drawn(items: list[Any]) -> Markup:
    """Charts and HTML from ``views``, which has escaped every text in them."""
    return Markup("\n".join(item if isinstance(item, str) else f"<figure>{theme.svg(item)}</figure>" for item in items))
