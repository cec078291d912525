"""Checks on an installed wheel. ``.ci/run`` runs this outside the checkout, with the wheel's path."""

import subprocess
import sys
import zipfile
from pathlib import Path

import kit
from kit import exercises
from kit.app.course import copy_course

if __name__ == "__main__":
    wheel = Path(sys.argv[1])
    assert wheel.stat().st_size < 40_000_000
    assert {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name} == {"kit"}
    assert "site-packages" in Path(kit.__file__).parts
    scores = kit.score(["Bad acting and a stupid plot."], kit.so_pmi(kit.datasets.polarity()))
    assert scores.documents["prediction"].tolist() == ["negative"]
    assert kit.score("Not bad at all.").documents["prediction"].tolist() == ["positive"]
    assert len(copy_course(Path("course"))) >= 3
    assert exercises.check("01.1", 3).right and "window = 3" in exercises.solution("01.1").data
    subprocess.run([sys.executable, "-m", "kit", "report", "course/sample_reviews.csv", "--out", "out"], check=True)
    print("The installed wheel works.")
