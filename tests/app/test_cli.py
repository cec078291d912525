import codecs
import io
import os
import subprocess
import sys
import warnings

import pandas as pd
import pytest
from jupyterlab.labapp import LabApp
from typer.testing import CliRunner

import kit
from kit.app import cli, report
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
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "theirs")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setattr(LabApp, "launch_instance", launched.extend)
    assert CliRunner().invoke(app, ["lab", *arguments]).exit_code == 0
    assert (launched[0], launched[-1]) == (str(tmp_path.resolve() / folder), "--no-browser")
    assert list((tmp_path / folder).glob("01_*.ipynb"))
    lab = LabApp()
    lab.parse_command_line(launched[1:-1])
    assert lab.news_url is None
    assert os.environ["JUPYTER_CONFIG_PATH"].split(os.pathsep)[0] == "theirs"


def command(*arguments, **options):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}  # As on Windows.
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment} | options
    return subprocess.run([sys.executable, "-m", "kit", *map(str, arguments)], **options)


def test_score_gives_the_rows_as_they_came_with_their_scores(reviews, tmp_path):
    piped = command("score", reviews)
    table, given = (pd.read_csv(source, dtype=str, encoding="utf-8") for source in (io.BytesIO(piped.stdout), reviews))
    assert list(table) == [
        *given,
        "score",
        "prediction",
        "evidence",
        "sentiment",
        "p_negative",
        "p_neutral",
        "p_positive",
        "mixed",
    ]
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
    done = command("report", reviews, "--out", tmp_path / "a b", "--labels", tmp_path / "sample.csv")
    assert done.returncode == 0
    assert b"only one class of opinion (7 positive, 0 negative)" in done.stderr
    assert sorted(file.name for file in (tmp_path / "a b").iterdir()) == sorted(report.FILES)
    page, model = (tmp_path / "a b" / "report.html").read_text(encoding="utf-8"), kit.learn(reviews)
    assert "7 have labels in the checked sample" in page
    assert f"model hash {model.digest}" in page and model.digest != kit.general_model().digest
    assert "<script" not in page and "<img" not in page
    written = pd.read_csv(tmp_path / "a b" / "scores.csv")["score"]
    assert written.tolist() == pytest.approx(kit.score(reviews, model).documents["score"].tolist(), abs=1e-6)
    assert pd.read_csv(tmp_path / "a b" / "phrases.csv")["contribution"].sum() == pytest.approx(written.sum(), abs=1e-2)


def test_a_report_learns_from_enough_labels_and_corrects_the_shares(tmp_path):
    films = kit.datasets.polarity().sql("select right(text, 300) as text, label as mine from documents limit 1500")
    films = films.sample(300, random_state=0).reset_index(drop=True)
    films["mine"] = films["mine"].mask(films.index < 8, "neutral").where(films.index < 90)
    kit.export(films, tmp_path / "films.csv")
    arguments = ["report", str(tmp_path / "films.csv"), "--out", str(tmp_path / "out"), "--labels", "mine"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    films = kit.read(tmp_path / "films.csv")
    page, model = (tmp_path / "out" / "report.html").read_text(encoding="utf-8"), kit.learn(films, labels="mine")
    table = kit.compare({"": kit.score(films, model)}, films, labels="mine")
    assert f"model hash {model.digest}" in page
    assert f"The prediction agrees with {table['accuracy'].iloc[0]:.1%} of them" in page
    assert "judged by a version that had not seen it" in page
    assert f"are about {table.shares['share']['', 'positive']:.0%} positive" in page


def test_a_report_that_fails_leaves_the_old_one_whole(reviews, tmp_path, monkeypatch):
    kit.export(kit.score("Old"), tmp_path / "out" / "scores.csv")
    old = contents(tmp_path / "out")
    monkeypatch.setattr(report, "page", lambda *_: 1 / 0)
    assert CliRunner().invoke(app, ["report", str(reviews), "--out", str(tmp_path / "out")]).exit_code == 1
    assert contents(tmp_path / "out") == old


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize("locked", report.FILES)
def test_a_locked_file_keeps_the_whole_old_report(reviews, tmp_path, monkeypatch, locked):
    assert run("report", reviews, "--out", tmp_path / "out", "--model", "general").exit_code == 0
    old, replace = contents(tmp_path / "out"), os.replace

    def as_on_windows(*paths):
        if locked in map(os.path.basename, paths):
            raise PermissionError("in use")
        replace(*paths)

    monkeypatch.setattr(os, "replace", as_on_windows)
    assert isinstance(run("report", reviews, "--out", tmp_path / "out").exception, PermissionError)
    assert contents(tmp_path / "out") == old


@pytest.mark.parametrize("source", ["b", "b/*.csv", "elsewhere.csv"])
@pytest.mark.parametrize("out", [("report", "b"), ("score", "b/phrases.csv")])
def test_no_command_replaces_a_file_of_the_users(reviews, tmp_path, source, out):
    (tmp_path / "b").mkdir()
    for name in ("b/phrases.csv", "elsewhere.csv"):
        (tmp_path / name).write_bytes(reviews.read_bytes())
    assert isinstance(run(out[0], tmp_path / source, "--out", tmp_path / out[1]).exception, FileExistsError)
    assert contents(tmp_path / "b") == {"phrases.csv": reviews.read_bytes()}


@pytest.mark.parametrize("source", ["b", "b/**/*"])
def test_a_rerun_does_not_read_its_own_output(reviews, tmp_path, source):
    (tmp_path / "b").mkdir()
    size = len(pd.read_csv(reviews.rename(tmp_path / "b" / "in.csv")))
    for _ in range(2):
        assert run("report", tmp_path / source, "--out", tmp_path / "b", "--model", "general").exit_code == 0
        assert run("score", tmp_path / source, "--out", tmp_path / "b" / "mine.csv").exit_code == 0
        assert [len(pd.read_csv(tmp_path / "b" / name)) for name in ("scores.csv", "mine.csv")] == [size, size]


def test_output_that_the_user_has_worked_on_is_kept(reviews, tmp_path):
    scored = tmp_path / "out" / "scores.csv"
    assert run("report", reviews, "--out", scored.parent, "--model", "general").exit_code == 0
    scored.write_bytes(scored.read_bytes() + b"a row of mine\r\n")
    assert isinstance(run("report", reviews, "--out", scored.parent).exception, FileExistsError)
    kit.export(pd.read_csv(scored).rename(columns={"text": "my verdict"}), scored)
    assert "'my verdict'" in str(run("score", reviews, "--out", scored).exception)
    assert "among the files" in str(run("sample", tmp_path, "--out", tmp_path / "todo.csv").exception)


def test_a_glob_is_left_for_the_kit_to_expand(monkeypatch):
    given = {}
    monkeypatch.setattr(cli, "app", lambda **options: given.update(options))
    monkeypatch.setattr(warnings, "showwarning", warnings.showwarning)
    with pytest.raises(SystemExit):
        cli.main()
    assert given["windows_expand_args"] is False


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["score", "absent.csv"], 1, "absent.csv"),
        (["score", "scores.csv", "--text", "body"], 1, "--text \"body\" is not known; choose 'date'"),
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
