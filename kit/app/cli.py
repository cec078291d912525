"""The ``kit`` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kit.app.course import copy_course

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def _about() -> None:
    """Opinion Kit: what a pile of English reviews says, and which phrases say it."""


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(
    context: typer.Context,
    folder: Annotated[str, typer.Argument(metavar="[DIR]", help="Where your copy of the notebooks lives.")] = "course",
) -> None:
    """Copy the notebooks to DIR, never over your edits, and open JupyterLab there.

    Other options, such as --no-browser or --port=8899, go to JupyterLab.
    """
    from jupyterlab.labapp import LabApp

    options = context.args
    if folder.startswith("-"):  # An option for JupyterLab, which the parser took for DIR.
        folder, options = "course", [folder, *options]
    root = Path(folder).expanduser().resolve()
    first = copy_course(root)[0].name
    typer.echo(f"Your notebooks are in {root}")
    # The course is offline, so JupyterLab should not look for news or updates either.
    offline = ["--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    LabApp.launch_instance([str(root), f"--LabApp.default_url=/lab/tree/{first}", *offline, *options])


def main() -> None:
    """Run the command. What the user can put right is one line on standard error, with exit code 1."""
    try:
        app(prog_name="kit")
    except (OSError, ValueError) as error:
        sys.exit(f"kit: {error}")
