"""A table that shows itself with what its reader needs to know."""

import pandas as pd


class Noted(pd.DataFrame):
    """A DataFrame with ``notes``. What is made from it is a plain one, which has them in ``attrs``."""

    @property
    def notes(self) -> list[str]:
        """How it was made, and what it leaves out."""
        return self.attrs["notes"]

    def _parts(self) -> dict[str, pd.DataFrame]:
        """The tables to show, by their captions."""
        return {" ".join(self.notes): pd.DataFrame(self)}

    def __repr__(self) -> str:
        return "\n\n".join(f"{caption}\n{table.round(3)}".lstrip("\n") for caption, table in self._parts().items())

    def _repr_html_(self) -> str:
        from kit.views.text import note

        return "".join(note(caption) + (table.round(3)._repr_html_() or "") for caption, table in self._parts().items())


def noted(table: pd.DataFrame, notes: list[str], **more: object) -> Noted:
    """The table with these notes, and anything ``more`` in its ``attrs``."""
    result = Noted(table)
    result.attrs = {"notes": notes, **more}
    return result
