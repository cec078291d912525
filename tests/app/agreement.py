"""The check that a workbench's screen, downloads and code say the same."""

import io

import pandas as pd


def on_screen(bench):
    return bench.tabs[bench.tab.selected_index].page.html


def downloaded(bench, name):
    return pd.read_csv(io.BytesIO(bench.download(name)), encoding="utf-8-sig")


def ran(code, **names):
    """The names that the code makes, and the value of its last line."""
    *lines, last = code.splitlines()
    exec("\n".join(lines), names)
    return names, eval(last, names)


def check_agreement(bench):
    if bench.scores is None:
        assert bench.error and bench.code == ""
        assert not any(tab.page.html for tab in bench.tabs)
        assert bench.download("scores.csv") is None
        return
    assert sum(bool(tab.page.html) for tab in bench.tabs) <= 1
    names, value = ran(bench.code)
    assert value.reset_index(drop=True).equals(bench.result.reset_index(drop=True))
    documents, given = names["scores"].documents, downloaded(bench, "scores.csv")
    assert bool(bench.error) != bool(on_screen(bench))
    assert documents.equals(bench.scores.documents)
    assert list(map(str, given["id"])) == list(map(str, documents["id"]))
    assert (given["score"] - documents["score"]).abs().max() < 1e-5
    if bench.tabs[bench.tab.selected_index] is bench.unexpected and on_screen(bench):
        assert f"their review: {len(value):,}." in on_screen(bench)
        assert len(downloaded(bench, "unexpected.csv")) == len(value)
