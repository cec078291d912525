"""How long a user of the workbench and the command line waits."""

import contextlib
import io
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import kit
from kit.app.cli import app
from tests.benchmarks.harness import fresh, imdb, report, timed


def kit_report(source, folder):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return timed(app, ["report", str(source), "--out", str(folder)], standalone_mode=False)[0]


def workbench(source):
    seconds, bench = timed(kit.explore, source)
    report("kit.explore on 25,000 reviews, until every tab is ready", seconds, unit="s")

    def move(name, value):
        seconds, _ = timed(setattr, bench.controls[name], "value", value)
        assert bench.error is None, bench.error
        return seconds

    move("column", "rating")
    clicks = {
        0: ("by", ["rating", "label"]),
        1: ("phrase", ["awful", "great"]),
        3: ("number", [2, 3]),
        4: ("page", [2, 3]),
    }
    for number, tab in enumerate(bench.tabs):
        report(
            f"{tab.title}: opening the tab for the first time",
            timed(setattr, bench.tab, "selected_index", number)[0],
            most=0.5,
            unit="s",
        )
        moves = [move("value", 10), move("column", ""), move("column", "label"), move("column", "rating")]
        report("  a new filter, the slowest of four", max(moves), most=0.5, unit="s")
        if number in clicks:
            report("  a click", max(move(clicks[number][0], value) for value in clicks[number][1]), most=0.5, unit="s")
    bench.tab.selected_index = 0
    move("column", "")
    move("method", "so-pmi")
    seeds = [move("positive", words) for words in ("great, superb", "best, perfect", "excellent, loved, fine")]
    report("New seeds under so_pmi", statistics.median(seeds), most=1, unit="s")


def run(options):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, rows in {
            "ten": imdb(options.data, "test")[:10],
            "test": imdb(options.data, "test"),
            "all": imdb(options.data),
        }.items():
            rows.to_csv(folder / f"{name}.csv", index=False, encoding="utf-8")
        command = [sys.executable, "-m", "kit", "score", folder / "ten.csv"]
        runs = [timed(subprocess.run, command, check=True, capture_output=True)[0] for _ in range(3)]
        report("kit score on ten reviews, the whole process", statistics.median(runs), most=1.5, unit="s")
        seconds, peak = fresh(kit_report, folder / "test.csv", folder)
        report("kit report on 25,000 reviews", seconds, most=45, unit="s")
        report("  peak memory", peak, most=2, unit="GB")
        seconds, peak = fresh(kit_report, folder / "all.csv", folder)
        report(f"kit report on 100,000 reviews ({peak:.1f} GB)", seconds, unit="s")
        report("  report.html", (folder / "report.html").stat().st_size / 1e6, most=3, unit="MB")
        workbench(folder / "test.csv")
