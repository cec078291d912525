"""Opening the course in JupyterLab."""

import os
from pathlib import Path

from kit.resources import DATA, NOTEBOOKS

_LARGEST_UPLOAD = 500_000_000


def launch(root: Path, first: str, options: list[str]) -> None:
    """Serve this folder until stopped, starting at the notebook ``first``. The options are JupyterLab's."""
    import nbformat
    from jupyterlab.labapp import LabApp
    from nbformat.sign import NotebookNotary

    # A notebook that has saved outputs is untrusted until every cell has been run, and loses its widgets on a reload.
    # A signature is of the content, so this trusts only the course as it was shipped.
    notary = NotebookNotary()
    for notebook in NOTEBOOKS.glob("*.ipynb"):
        notary.sign(nbformat.reads(notebook.read_text(encoding="utf-8"), as_version=4))

    # The course is offline, so JupyterLab should not look for news or updates either. Whether it offers to is a
    # setting of the page, which only a file can give.
    folders = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(DATA / "jupyter")])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(folders)
    settings = [
        f"--LabApp.default_url=/lab/tree/{first}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        # By default an upload of over 10 MB is dropped without a word.
        f"--ServerApp.tornado_settings={{'websocket_max_message_size': {_LARGEST_UPLOAD}}}",
    ]
    LabApp.launch_instance([str(root), *settings, *options])
