import codecs
import io
import os
import subprocess
import sys

import pandas as pd
import pytest
from jupyterlab.labapp import LabApp
from typer.testing import CliRunner

import kit
from kit.app import report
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


def command(*arguments, **options):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}  # As on Windows.
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment} | options
    return subprocess.run([sys.executable, "-m", "kit", *map(str, arguments)], **options)


def test_score_gives_the_rows_as_they_came_with_their_scores(reviews, tmp_path):
    piped = command("score", reviews)
    table, given = (pd.read_csv(source, dtype=str, encoding="utf-8") for source in (io.BytesIO(piped.stdout), reviews))
    assert list(table) == [*given, "score", "prediction", "evidence"]
    assert table[list(given)][1:].equals(given[1:])
    assert table["review"][0] == "'" + given["review"][0]
    assert table["score"].astype(float).tolist() == pytest.approx(
        kit.score(reviews).documents["score"].tolist(), abs=1e-6
    )
    assert b"Took the text from 'review'" in piped.stderr
    with (tmp_path / "out.csv").open("wb") as file:
        command("score", reviews, stdout=file)
    assert (tmp_path / "out.csv").read_bytes() == codecs.BOM_UTF8 + piped.stdout


def test_a_report_from_a_labelled_sample(reviews, tmp_path):
    assert command("sample", reviews, "--out", tmp_path / "sample.csv", "-n", 7).returncode == 0
    pd.read_csv(tmp_path / "sample.csv").assign(label="positive").to_csv(tmp_path / "sample.csv", index=False)
    assert command("report", reviews, "--out", tmp_path / "a b", "--labels", tmp_path / "sample.csv").returncode == 0
    assert sorted(file.name for file in (tmp_path / "a b").iterdir()) == sorted(report.FILES)
    page, model = (tmp_path / "a b" / "report.html").read_text(encoding="utf-8"), kit.learn(reviews)
    assert "7 reviews have labels in the checked sample" in page
    assert f"model hash {model.digest}" in page and model.digest != kit.general_model().digest
    assert "<script" not in page and "<img" not in page
    written = pd.read_csv(tmp_path / "a b" / "scores.csv")["score"]
    assert written.tolist() == pytest.approx(kit.score(reviews, model).documents["score"].tolist(), abs=1e-6)
    assert pd.read_csv(tmp_path / "a b" / "phrases.csv")["contribution"].sum() == pytest.approx(written.sum(), abs=1e-2)


def test_a_report_that_fails_leaves_the_old_one_whole(reviews, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "scores.csv").write_text("old", encoding="utf-8")
    monkeypatch.setattr(report, "page", lambda *_: 1 / 0)
    assert CliRunner().invoke(app, ["report", str(reviews), "--out", str(tmp_path / "out")]).exit_code == 1
    assert [file.read_text(encoding="utf-8") for file in (tmp_path / "out").iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["score", "absent.csv"], 1, "absent.csv"),
        (["score", "scores.csv", "--text", "body"], 1, "--text 'body' is not known; choose 'date'"),
        (["score", "scores.csv", "--model", "bert"], 1, "'bert' is not known"),
        (["report", "scores.csv", "--out", "."], 1, "is the input"),
        (["sample", "scores.csv", "--out", "scores.csv"], 1, "left alone"),
        (["lab", "scores.csv"], 1, "scores.csv"),
        (["report", "scores.csv"], 2, "--out"),
        (["scroe"], 2, "scroe"),
    ],
)
def test_an_error_is_one_line_and_an_exit_code(reviews, arguments, code, message):
    reviews.rename(reviews.with_name("scores.csv"))
    result = command(*arguments, cwd=reviews.parent)
    lines = result.stderr.decode("cp1252").splitlines()
    assert (result.returncode, result.stdout, len(lines)) == (code, b"", 1)
    assert lines[0].startswith("kit: ") and message in lines[0]
