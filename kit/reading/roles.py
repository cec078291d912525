"""Which columns are the text, the ids, the labels and the ratings. Each is judged by all of its rows."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from kit.checks import listed
from kit.notes import InputError, Option, Topic
from kit.reading.cells import blank_to_null
from kit.reading.columns import is_title, text_column
from kit.reading.header import is_value
from kit.reading.labels import FIVE_STAR_CUT, Cut, labels_from_ratings, normalise_labels, read_ratings
from kit.reading.names import LABEL_NAMES, RATING_NAMES, called, find, key
from kit.reading.table import Request, Table

_CUT_RULE = " to the highest negative rating and the lowest positive one"


class Roles:
    """The columns that the user named, and the others as found, unless named False. ``rest`` has no role."""

    def __init__(self, table: Table, request: Request, text: Sequence[Any], named: dict[str, Any], cut: Any) -> None:
        self.table, self.note = table, request.note
        self.labels: pa.Array | None = None
        self.ratings: pa.Array | None = None
        declined = {role for role, name in named.items() if name is False}
        named = {role: None if role in declined else name for role, name in named.items()}
        self.chosen = {role: [] if name is None else [find(table.columns, role, name)] for role, name in named.items()}
        self.rest = [name for name in table.columns if [name] not in self.chosen.values()]
        self._text([find(table.columns, "text", name) for name in text])
        if "id" not in declined:
            self._ids()
        if cut is None and "label" not in declined:
            self._labels()
        self._ratings(cut, () if "rating" in declined else RATING_NAMES)

    def _take(self, role: str, name: str) -> None:
        self.chosen[role], self.rest = [name], [other for other in self.rest if other != name]

    def _text(self, names: list[str]) -> None:
        if not names:
            names = [text_column(self.table, self.rest or list(self.table.columns))]
            if len(self.table.columns) > 1:
                if "".join(self.table.sample(names[0], 5)).startswith(('[{"', '{"')):
                    raise InputError(
                        Topic.COLUMNS, f"{names[0]!r} holds records and not text; save a row for each review"
                    )
                self.note(Topic.COLUMNS, f"Took the text from {names[0]!r}.")
            for title in [name for name in self.rest if is_title(name) and name not in names][:1]:
                both = Option("text", [title, *names])
                self.note(Topic.COLUMNS, f"Left the titles in {title!r} unused; to read them too, set ", both, ".")
        for file, present in self.table.files.items():
            if file and set(present.values()).isdisjoint(names):
                raise ValueError(f"{file} has no column {listed(names)}; it has {listed(present, last='and')}")
        self.chosen["text"], self.rest = names, [name for name in self.rest if name not in names]

    def _ids(self) -> None:
        for name in self.chosen["id"] or called(self.rest, ["id"]):
            if not (problem := _id_problem(self.table.strings(name))):
                return self._take("id", name)
            if self.chosen["id"]:
                advice = f" {problem}; give each row its own id, or name no column, to number the rows"
                raise InputError(Topic.COLUMNS, Option("id", name), advice)
            self.note(Topic.COLUMNS, f"Numbered the rows from 0, because the column {name!r} {problem}.")

    def _labels(self) -> None:
        """Those that were named, or are called label, or have a likely name and hold polarity."""
        for name in self.chosen["label"] or called(self.rest, LABEL_NAMES):
            labels = normalise_labels(self.table.strings(name))
            found = labels.drop_null().unique().to_pylist()
            polar = not {"positive", "negative"}.isdisjoint(found)
            if 0 < len(found) <= 11 and not polar and all(map(is_value, found)):
                doubt = f"{name!r} holds {listed(sorted(found), last='and')}, which do not say what is positive"
                advice = Option("rating", name), ", and ", Option("cut"), f"{_CUT_RULE}."
                self.note(Topic.LABELS, f"{doubt}. To measure accuracy, set ", *advice)
            if self.chosen["label"] or polar or (found and key(name) == "label"):
                if not self.chosen["label"]:
                    self.note(Topic.LABELS, f"Took the labels from {name!r}.")
                self.labels = labels
                return self._take("label", name)
            if key(name) == "label":
                self.rest.remove(name)  # It holds nothing, and must not stand in the way of the stars.

    def _ratings(self, cut: Cut | None, likely: Sequence[str]) -> None:
        named = bool(self.chosen["rating"])
        for name in self.chosen["rating"] or called(self.rest, likely):
            try:
                self.ratings, out_of = read_ratings(self.table.strings(name))
            except ValueError as error:
                if named or cut:
                    raise InputError(Topic.LABELS, Option("rating", name), f" {error}") from None
                self.note(Topic.LABELS, f"Took no ratings from {name!r}: it {error}.")
                continue
            if not named:
                self.note(Topic.LABELS, f"Took the ratings from {name!r}.")
            self._take("rating", name)
            if self.labels is None and out_of is not None:
                self._labels_from(self.ratings, out_of, cut, named=named)
            return
        if cut:
            choices = f" to {listed(self.rest) or 'a column of them'}"
            raise InputError(Topic.LABELS, Option("cut", cut), " needs ratings; set ", Option("rating"), choices)

    def _labels_from(self, ratings: pa.Array, out_of: float, cut: Cut | None, *, named: bool) -> None:
        """Without a cut, only ratings that are surely out of five make labels: 1 to 4 may be the whole scale."""
        lowest = pc.min(ratings).as_py()
        if cut is None and not (4 < out_of <= 5 and lowest >= 0):
            doubt = f"{self.chosen['rating'][0]!r} runs from {lowest:g} to {out_of:g}, so its scale is in doubt; set "
            if named and (out_of > 5 or lowest < 0):
                raise InputError(Topic.LABELS, doubt, Option("cut"), _CUT_RULE)
            return self.note(Topic.LABELS, f"Made no labels: {doubt}", Option("cut"), f"{_CUT_RULE}.")
        if cut is None and lowest == 0:
            ratings = pc.if_else(pc.equal(ratings, 0), None, ratings)
            doubt = "Gave a rating of 0 no label, as it may mean unrated. If it is the worst, set "
            self.note(Topic.LABELS, doubt, Option("cut"), " to 2 and 4.")
        low, high = cut or FIVE_STAR_CUT
        self.labels = labels_from_ratings(ratings, (low, high))
        rule = f"up to {low:g} is negative, from {high:g} is positive, and between them there is no label"
        self.note(Topic.LABELS, f"Made labels from the ratings: {rule}.")


def _id_problem(ids: pa.Array) -> str | None:
    """Why these strings cannot be ids, or None if they can."""
    ids = blank_to_null(ids)
    if ids.null_count:
        return f"has no value in row {pc.index(ids.is_null(), True).as_py() + 1:,}"
    counts = ids.value_counts()
    repeated = counts.field("values").filter(pc.greater(counts.field("counts"), 1))
    return f"repeats {listed(repeated.to_pylist(), last='and', most=5)}" if len(repeated) else None
