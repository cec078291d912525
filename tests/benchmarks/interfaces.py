"""How long a user of the workbench and the command line waits."""

import contextlib
import io
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import kit
from kit.app.cli import app
from tests.benchmarks.harness import cars, fresh, imdb, report, timed


def kit_report(source, folder):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return timed(app, ["report", str(source), "--out", str(folder)], standalone_mode=False)[0]


def opening(source):
    """Seconds until "How people feel" has been sent, and until all of the findings have."""
    start, times = time.perf_counter(), []
    bench = kit.explore()
    bench.tabs[0].page.observe(lambda change: change.new and times.append(time.perf_counter() - start), "html")
    bench.picker.path.value = str(source)
    assert bench.error is None, bench.error
    return times[0], times[-1]


def clicks(source):
    bench = kit.explore(source)

    def move(name, value):
        seconds, _ = timed(setattr, bench.controls[name], "value", value)
        assert bench.error is None, bench.error
        return seconds

    moves = {
        "Groups": ("by", "label"),
        "Reviews": ("page", 2),
        "Phrases": ("phrase", "awful"),
        "Label": ("label_page", 2),
    }
    moves |= {"Aspects": ("aspects", "price, comfort, noise"), "Against the grain": ("grain_page", 2)}
    for number, title in list(enumerate(bench.tab.titles))[1:]:
        report(f"{title}: opening the tab", timed(setattr, bench.tab, "selected_index", number)[0], unit="s")
        report("  a click, or typed words", move(*moves[title]), unit="s")
    bench.tab.selected_index = 0
    report("Findings under a new filter", move("column", "label"), unit="s")


def run(options):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sets = {"IMDB": imdb(options.data, "test"), "car": cars(options.data, "test"), "all": imdb(options.data)}
        for name, rows in (sets | {"ten": sets["IMDB"][:10]}).items():
            rows.to_csv(folder / f"{name}.csv", index=False, encoding="utf-8")
        command = [sys.executable, "-m", "kit", "score", folder / "ten.csv"]
        runs = [timed(subprocess.run, command, check=True, capture_output=True)[0] for _ in range(3)]
        report("kit score on ten reviews, the whole process", statistics.median(runs), most=1.5, unit="s")
        for name in ("car", "IMDB"):
            seconds, peak = fresh(kit_report, folder / f"{name}.csv", folder)
            report(f"kit report on 25,000 {name} reviews ({peak:.1f} GB)", seconds, most=20, unit="s")
            (first, whole), _ = fresh(opening, folder / f"{name}.csv")
            report("  kit.explore: the first result", first, most=5, unit="s")
            report("  all of the findings", whole, unit="s")
        seconds, peak = fresh(kit_report, folder / "all.csv", folder)
        report(f"kit report on 100,000 reviews ({peak:.1f} GB)", seconds, unit="s")
        report("  report.html", (folder / "report.html").stat().st_size / 1e6, most=3, unit="MB")
        clicks(folder / "car.csv")
