"""The one table behind every finding: a row for each clause that holds an opinion, and each aspect that it is about."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from kit.findings.clauses import Clauses, clauses_of
from kit.findings.crediting import about
from kit.findings.cues import Cues, found_cues, given_cues, with_kindred
from kit.findings.grouping import Themes, themes_of
from kit.scoring.scores import Scores
from kit.work import each

SIDES = {"negative": -1, "positive": 1}
ASPECTS = 20
"""At least so many are found, however few are asked for, so that a short table is the top of the long one."""


class Opinions:
    """What has been worked out for one ``Scores``. A group's shares its clauses with the whole."""

    def __init__(self, scores: Scores) -> None:
        if scores.whole is scores:
            self.clauses: Clauses = clauses_of(scores.contributions, scores.model)
        else:
            self.clauses = scores.whole.opinions.clauses.only(scores.kept)
        self._themes: dict[int, Themes] = {}
        self._found: dict[int, tuple[Cues, pd.DataFrame]] = {}

    def themes(self, side: int) -> Themes:
        """Those of the complaints (-1) or of the praise (1)."""
        if side not in self._themes:
            self._themes[side] = themes_of(self.clauses, side)
        return self._themes[side]

    def prepare(self, sides: Iterable[int], names: Any = None) -> None:
        """Find these sides' themes, and the aspects, side by side."""
        steps = [partial(self.themes, side) for side in sides] + [partial(self.aspects, None)] * (names is None)
        list(each(lambda step: step(), steps, label="Finding themes"))

    def aspects(self, names: Any, k: int = ASPECTS) -> tuple[Cues, pd.DataFrame]:
        """Each aspect's words, and the clauses that are about each, with their ``aspect`` and ``cued``."""
        if names is not None:
            return self._about(given_cues(names))
        if (count := max(k, ASPECTS)) not in self._found:
            self._found[count] = self._about(found_cues(self.clauses, count))
        return self._found[count]

    def _about(self, cues: Cues) -> tuple[Cues, pd.DataFrame]:
        cues = with_kindred(self.clauses, cues)
        found = about(self.clauses, cues)
        found["aspect"] = pd.array(list(cues), str).take(found["aspect"].to_numpy(int))
        return cues, found.join(self.clauses.rows, on="clause")

    def mentions(self, names: Any) -> pd.DataFrame:
        """See ``Scores.mentions``."""
        rows = self.clauses.rows[self.clauses.rows["side"] != 0]
        self.prepare(SIDES.values(), names)
        themes = [self.themes(side) for side in SIDES.values()]
        table = self.clauses.quoted(rows.index.to_numpy()).join(rows[["start", "end", "contribution"]])
        table["polarity"] = pd.array(np.where(rows["side"] > 0, "positive", "negative"), str)
        table = table.join(self.aspects(names)[1].set_index("clause")["aspect"])
        table["theme"] = pd.concat(
            pd.Series(some.names, dtype=str).take(some.members["theme"]).set_axis(some.members.index) for some in themes
        )
        columns = ["id", "start", "end", "text", "polarity", "contribution", "aspect", "theme"]
        return table[columns].reset_index(drop=True)
