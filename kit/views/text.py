"""Review text on a page. Everything that a user wrote is escaped here, and shielded from MathJax."""

import re
from collections.abc import Iterable
from html import escape
from itertools import pairwise

import pandas as pd

from kit.notes import counted
from kit.views.colours import NEGATIVE, NEUTRAL, OTHERS, POSITIVE, tint

_MOST_ROWS = 12
_AROUND = 300  # Characters shown on each side of a sentence.


def block(html: str) -> str:
    """Markup that is already escaped, wrapped so that "$5 and $10" is not typeset."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="line-height: 1.6; max-width: 60em">{html}</div>'


def note(text: str) -> str:
    """A line of plain text."""
    return block(escape(text))


def table(rows: pd.DataFrame, *, index: bool = True) -> str:
    """A table that looks the same in a cell and in a widget."""
    with pd.option_context("display.max_colwidth", _AROUND):
        html = rows.map(lambda cell: " ".join(_short(cell).split()) if isinstance(cell, str) else cell).to_html(
            index=index, border=0, na_rep="", float_format="{:.3f}".format
        )
    html = re.sub("<(td|th)>", r'<\1 style="text-align: left">', html)
    return block(f'<div class="jp-RenderedHTMLCommon" style="overflow-x: auto">{html}</div>')


def captioned(rows: pd.DataFrame, caption: str) -> str:
    """A table under a line of plain text."""
    return note(caption) + table(rows)


def highlighted(text: str, marks: Iterable[tuple[int, int, float, str]], *, full: float | None = None) -> str:
    """The text with each (start, end, value, tooltip) coloured by its value, most deeply from ``full`` up.

    Where marks overlap their values add up. A wavy line marks the negative ones, for readers who cannot see colour.
    """
    marks = sorted(marks, reverse=True)
    full = full or max((abs(value) for _, _, value, _ in marks), default=0) or 1
    cuts = sorted({0, len(text), *(edge for mark in marks for edge in mark[:2])})
    parts, covering = [], []
    for start, end in pairwise(cuts):
        while marks and marks[-1][0] == start:
            covering.append(marks.pop())
        covering = [mark for mark in covering if mark[1] > start]
        part = escape(text[start:end])
        if covering:
            value = sum(mark[2] for mark in covering)
            colour = POSITIVE if value > 0 else NEGATIVE if value < 0 else NEUTRAL
            style = f"background-color: {tint(colour, 0.1 + 0.5 * min(abs(value) / full, 1) ** 0.5)}"
            style += f"; text-decoration: underline wavy {NEGATIVE}" if value < 0 else ""
            tooltip = escape("\n".join(mark[3] for mark in covering))
            part = f'<span style="{style}" title="{tooltip}">{part}</span>'
        parts.append(part)
    return f'<div style="white-space: pre-wrap">{"".join(parts)}</div>'


def passages(rows: pd.DataFrame) -> str:
    """A concordance, with each match in bold between its two contexts."""
    lines = (
        f'<li>{escape(left)}<b style="background-color: {tint(NEUTRAL, 0.25)}">{escape(match)}</b>{escape(right)}'
        f" <small>(id {escape(_short(str(id)))})</small></li>"
        for id, left, match, right in rows[["id", "left", "match", "right"]].itertuples(index=False)
    )
    return block(f"<ul>{''.join(lines)}</ul>")


def contradiction(text: str, row: pd.Series) -> str:
    """A row of ``unexpected_sentences`` in its review: the pattern's words bold, and the changed ones marked."""
    parts, done = [], row["start"]
    for start, end in row["offsets"]:
        style = f' style="background-color: {tint(OTHERS[2], 0.6)}"' if (start, end) in row["changed"] else ""
        parts += [escape(text[done:start]), f"<b{style}>{escape(text[start:end])}</b>"]
        done = end
    why = (
        f"Review {row['id']} is {row['label']} by its stars or label. That class says “{row['class_pattern']}” in "
        f"{row['support']:,} sentences; this one says “{row['pattern']}” ({row['change']})."
    )
    return note(why) + _in_review(text, row["start"], row["end"], "".join(parts) + escape(text[done : row["end"]]))


def code(lines: str) -> str:
    """Python, to be copied."""
    return block(f"<pre>{escape(lines)}</pre>")


def _short(text: str) -> str:
    return text if len(text) <= 2 * _AROUND else text[: 2 * _AROUND] + " …"


def _in_review(text: str, start: int, end: int, html: str) -> str:
    """A sentence, already marked up, set off amid the text around it. The whole review folds away below."""
    sentence = f'<span style="background-color: {tint(NEUTRAL, 0.25)}">{html}</span>'
    before, after = text[:start], text[end:]
    near = ["… " + before[-_AROUND:].partition(" ")[2] if len(before) > _AROUND else before]
    near += [after[:_AROUND].rpartition(" ")[0] + " …" if len(after) > _AROUND else after]
    folded = f"<details><summary>The whole review</summary>{escape(before)}{sentence}{escape(after)}</details>"
    return block(f"<p>{escape(near[0])}{sentence}{escape(near[1])}</p>{folded if near != [before, after] else ''}")


def explanation_html(text: str, document: pd.Series, phrases: pd.DataFrame, faint: pd.Series) -> str:
    """The verdict, the highlighted review, and its strongest phrases."""
    phrases, others = phrases[~faint], _faint(phrases[faint])
    marks = [(row["start"], row["end"], row["contribution"], _tooltip(row)) for row in phrases.to_dict("records")]
    merged = _merged(phrases)
    strongest, rest = merged[:_MOST_ROWS], merged[_MOST_ROWS:]
    return (
        block(f"<b>{escape(_verdict(document))}</b>{highlighted(text, marks)}")
        + (table(strongest, index=False) if len(strongest) else "")
        + (f"<details><summary>The other {len(rest):,}</summary>{table(rest, index=False)}</details>" * (len(rest) > 0))
        + (note(others) if others else "")
    )


def explanation_text(document: pd.Series, phrases: pd.DataFrame, faint: pd.Series) -> str:
    """The same for a terminal, without the review."""
    strongest = "" if faint.all() else _merged(phrases[~faint]).head(_MOST_ROWS).round(2).to_string(index=False)
    return "\n".join(filter(None, [_verdict(document), strongest, _faint(phrases[faint])]))


def _faint(phrases: pd.DataFrame) -> str:
    """What the phrases that are left plain add up to, so that the score is still accounted for."""
    total = phrases["contribution"].sum()
    return f"Left plain: {counted(len(phrases), 'faint phrase')}, worth {total:+.2f} in all." if len(phrases) else ""


def _verdict(document: pd.Series) -> str:
    if not document["evidence"] and pd.isna(document["prediction"]):
        return f"Document {document['id']}: no evidence, so no prediction"
    prediction = "no prediction" if pd.isna(document["prediction"]) else document["prediction"]
    phrases = f"{document['evidence']:,} phrase{'s' * (int(document['evidence']) != 1)}"
    sure = f" ({document[f'p_{prediction}']:.0%})" if pd.notna(document["p_neutral"]) else ""
    return f"Document {document['id']}: {prediction}{sure}, score {document['score']:+.2f} from {phrases}"


def _merged(phrases: pd.DataFrame) -> pd.DataFrame:
    """A row for each phrase, with its repeats added up, strongest first."""
    columns = phrases.columns.drop(["phrase", "start", "end", "sentence", "entry", "learned"], errors="ignore")
    how = {name: "sum" if name in ("contribution", "multiplier") else "first" for name in columns}
    merged = phrases.groupby("phrase", sort=False).agg(how)
    return merged.reset_index().sort_values("contribution", key=lambda values: -values.abs().round(9), kind="stable")


def _tooltip(row: dict) -> str:
    hits = [f"{value:,} {name.replace('_', ' ')}" for name, value in row.items() if name.endswith("_hits")]
    return ", ".join([f"{row['phrase']}: {row['contribution']:+.2f}", *hits])
