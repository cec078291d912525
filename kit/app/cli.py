"""The ``kit`` command."""

import os
import stat
import sys
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import typer

import kit
from kit.app.course import copy_course
from kit.app.export import save_csv, scored_parts, scored_rows, write_csv
from kit.app.lab import launch
from kit.app.models import Method
from kit.app.outputs import check_outputs, check_sample, keeping_columns
from kit.app.wording import as_flag, typed_row
from kit.corpus.manifest import is_stored
from kit.notes import Note, Topic, worded
from kit.reading.documents import Source
from kit.text.taggers import tagger_name
from kit.unexpected.sequences import sequences_of

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        help="CSV, TSV, xlsx, JSON, JSON Lines, Parquet, text or zip; a folder; a glob; or a stored corpus.",
    ),
]
Text = Annotated[
    list[str] | None,
    typer.Option(
        metavar="COL", help="The column of reviews, if it is not obvious. Repeat it to join a title and a body."
    ),
]
Id = Annotated[str | None, typer.Option(metavar="COL", help="The column of ids.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="That of a text file, such as cp1252.")]
Header = Annotated[str | None, typer.Option(metavar="ROW", help="The number of the header's row, from 0, or none.")]
ModelName = Annotated[
    str,
    typer.Option(
        "--model",
        metavar="NAME",
        help="general; learn, which adapts to the file; so-pmi; transformer:NAME; or a saved model.",
    ),
]

TaggerName = Annotated[
    str, typer.Option(metavar="NAME", help="fast, stanza, stanza-compact, stanza:PACKAGE or stanza:FOLDER.")
]

Label = Annotated[str | None, typer.Option(metavar="COL", help="The column of labels, to measure accuracy by.")]
Rating = Annotated[str | None, typer.Option(metavar="COL", help="The column of stars, to make labels from.")]
Cut = Annotated[
    tuple[float, float] | None,
    typer.Option(metavar="LOW HIGH", help="Ratings up to LOW are negative, and from HIGH positive."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler whose workers see the same folders.")
]


@app.callback(invoke_without_command=True)
def _about(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """Opinion Kit: what a pile of English reviews says, which phrases say it, and what goes against the grain.

    Start with "kit report reviews.csv --out report", or "kit lab" for the course. The exit code is 0 on success, 1 for
    a problem with the input or output, and 2 for a mistake in the command.
    """
    if version or context.invoked_subcommand is None:
        typer.echo(kit.__version__ if version else context.get_help())
        raise typer.Exit


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(
    context: typer.Context,
    folder: Annotated[str, typer.Argument(metavar="[DIR]", help="Where your copy of the notebooks lives.")] = "course",
) -> None:
    """Open the course in JupyterLab.

    The notebooks are copied to DIR, never over your edits. Other options, such as --no-browser, go to JupyterLab.
    """
    options = context.args
    if folder.startswith("-"):  # An option for JupyterLab, which the parser took for DIR.
        folder, options = "course", [folder, *options]
    root = Path(folder).expanduser().resolve()
    first = copy_course(root)[0].name
    typer.echo(f"Your notebooks are in {root}")
    launch(root, first, options)


@app.command()
def score(
    file: File,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The CSV file to write, in place of standard output.")
    ] = None,
    text: Text = None,
    encoding: Encoding = None,
    header: Header = None,
    model: ModelName = "general",
    tagger: TaggerName = "fast",
    scheduler: Scheduler = None,
) -> None:
    """Write the file's rows, with their scores and predictions, as CSV."""
    tagger, options = tagger_name(tagger), _options(text, encoding, header)

    def parts(executor: Any) -> Iterator[pd.DataFrame]:
        # A model that is made from the file needs all of it first. Only SO-PMI reads tags.
        corpus = None
        if is_stored(file) or model in ("learn", "so-pmi"):
            corpus = kit.read(file, tagger=tagger if model == "so-pmi" else None, **options)
        scorer = Method(model).model(corpus)
        if is_stored(file):
            yield from scored_parts(kit.score(corpus, scorer, executor=executor))
        else:
            yield from scored_rows(_source(file, options), scorer, executor, _say)

    with _cluster(scheduler) as executor:
        if out is not None:
            check_outputs([out], file)
            save_csv(keeping_columns(parts(executor), out), out)
            return
        # A file is for a spreadsheet, which needs the mark of UTF-8; a pipe is for a program, which may trip on it.
        write_csv(parts(executor), sys.stdout.buffer, marked=stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode))
    sys.stdout.buffer.flush()


@app.command()
def index(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files of any size, or one folder or glob.")],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder to build in. A stopped build goes on from where it was.")
    ],
    text: Text = None,
    label: Label = None,
    rating: Rating = None,
    cut: Cut = None,
    id: Id = None,
    encoding: Encoding = None,
    header: Header = None,
    tagger: Annotated[
        str, typer.Option(metavar="NAME", help="As for report; none makes a query corpus sooner.")
    ] = "fast",
    scheduler: Scheduler = None,
) -> None:
    """Build a stored corpus, for kit.load, kit score and kit report."""
    options = _options(text, encoding, header, label=label, rating=rating, cut=cut, id=id)
    with _cluster(scheduler) as executor:
        source = files if len(files) > 1 else files[0]
        corpus = kit.read(source, tagger=None if tagger == "none" else tagger, store=out, executor=executor, **options)
    _say(*corpus.notes)
    typer.echo(f"Stored {len(corpus):,} documents in {out}")


@app.command()
def report(
    file: File,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write in.")],
    text: Text = None,
    label: Label = None,
    rating: Rating = None,
    cut: Cut = None,
    id: Id = None,
    encoding: Encoding = None,
    header: Header = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="COL", help="A column of groups to compare. Repeat it for more.")
    ] = None,
    date: Annotated[str | None, typer.Option(metavar="COL", help="The column of dates.")] = None,
    dayfirst: Annotated[
        bool | None, typer.Option(help="Whether 01/02/2024 is in February, if the other dates do not show it.")
    ] = None,
    aspects: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help='Your own, as "food, service" or "food: meal, taste; price", or a file.'),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A filled-in kit sample, or a column's name, to learn from and measure by."),
    ] = None,
    model: ModelName = "learn",
    tagger: TaggerName = "fast",
) -> None:
    """Write report.html, which says what to fix, and the four CSV files behind it."""
    from kit.app.analysis import Analysis
    from kit.app.aspect_names import given_aspects
    from kit.app.report import FILES, write_report
    from kit.app.validation import validation

    check_outputs([out / name for name in FILES], file, Path(labels) if labels and Path(labels).is_file() else None)
    names = given_aspects(aspects) if aspects else None
    corpus = kit.read(
        file, tagger=tagger, **_options(text, encoding, header, label=label, rating=rating, cut=cut, id=id)
    )
    sequences_of(corpus)  # Refuses a corpus that is too large, before any of it is scored.
    _say(*(note for note in corpus.notes if note.topic != Topic.MOSTLY_FOREIGN))
    scores = kit.score(corpus, Method(model).model(corpus, labels))
    analysis = Analysis(corpus, scores, file.name, names, by or (), date, dayfirst)
    _say(
        *(Note(Topic.COLUMNS, f"Did not compare by {name!r}: ", why, ".") for name, why in analysis.compared[1].items())
    )
    write_report(analysis, validation(corpus, scores, labels), out)
    typer.echo(f"Wrote {out / 'report.html'}")


@app.command()
def sample(
    file: File,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The CSV file to write. It must be new.")],
    n: Annotated[int, typer.Option("--n", "-n", help="How many reviews.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same sample.")] = 0,
    text: Text = None,
    id: Id = None,
    encoding: Encoding = None,
    header: Header = None,
) -> None:
    """Write a random sample with no scores, for you to label and give to "kit report --labels"."""
    check_sample(out, file)
    source = _source(file, _options(text, encoding, header, id=id))
    kit.export(kit.sample(source.whole(), n=n, seed=seed), out)
    typer.echo(f"Wrote {out}; put positive, negative or neutral in its label column")


def main() -> None:
    """Run the command. Every error and warning is one line on standard error."""
    warnings.showwarning = lambda message, *_, **__: _say(message)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        # On Windows, Typer would expand a quoted glob itself.
        sys.exit(app(prog_name="kit", standalone_mode=False, windows_expand_args=False))
    except BrokenPipeError:  # As after "kit score | head": the reader has what it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ImportError, OSError, ValueError) as error:
        _say(error)
        sys.exit(1)
    except typer.Abort:
        sys.exit(130)
    except Exception as error:
        if not hasattr(error, "format_message"):  # Typer's errors for a mistyped command have this.
            raise
        _say(f"{error.format_message()} See kit --help.")
        sys.exit(2)


def _say(*messages: object) -> None:
    for message in messages:
        typer.echo(f"kit: {' '.join(worded(message, as_flag).split())}", err=True)


def _options(text: list[str] | None, encoding: str | None, header: str | None, **others: Any) -> dict[str, Any]:
    """The options of ``kit.read``."""
    return {"text": text or None, "encoding": encoding, "header": header and typed_row(header), **others}


def _source(file: Path, options: dict[str, Any]) -> Source:
    """The file, for a command that has no use for its labels, and so says nothing of them."""
    source = Source(file, **options)
    _say(*(note for note in source.notes if note.topic != Topic.LABELS))
    return source


def _cluster(address: str | None) -> AbstractContextManager[Any]:
    if address is None:
        return nullcontext()
    try:
        from distributed import Client
    except ImportError as error:
        raise ImportError("--scheduler needs Dask. Install it with: python -m pip install distributed") from error
    return Client(address, timeout=10)
