import subprocess
import sys

import pytest
from jupyterlab.labapp import LabApp
from typer.testing import CliRunner

from kit.app.cli import app
from kit.app.course import copy_course


def test_copying_the_course_never_overwrites_an_edit(tmp_path):
    first, second, *_ = copy_course(tmp_path / "mon cours é")
    first.write_text("my work", encoding="utf-8")
    second.unlink()
    copy_course(tmp_path / "mon cours é")
    assert first.read_text(encoding="utf-8") == "my work"
    assert '"cells"' in second.read_text(encoding="utf-8")


@pytest.mark.parametrize(("arguments", "folder"), [(["--no-browser"], "course"), (["mine", "--no-browser"], "mine")])
def test_lab_opens_the_copy_and_passes_options_on(tmp_path, monkeypatch, arguments, folder):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LabApp, "launch_instance", launched.extend)
    assert CliRunner().invoke(app, ["lab", *arguments]).exit_code == 0
    assert (launched[0], launched[-1]) == (str(tmp_path.resolve() / folder), "--no-browser")
    assert list((tmp_path / folder).glob("01_*.ipynb"))


def test_an_error_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    command = [sys.executable, "-m", "kit", "lab", str(tmp_path / "file")]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 1
    assert result.stderr.startswith("kit: ")
    assert result.stderr.count("\n") == 1
