"""Run notebooks and save their outputs for nbval and for static viewers: python -m tests.refresh_notebooks FILE..."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

# A saved widget has no state, so JupyterLab would show an error in its place. Its text says what to do instead.
WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(notebook, record_timing=False, store_widget_state=False, resources=resources).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    notebook.metadata.language_info = {"name": "python"}
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(Path(name))
