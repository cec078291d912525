"""The table in a workbook. Its header is found as in a delimited file, but its cells keep their types."""

from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from kit.checks import listed
from kit.corpus.columns import Columns, key, name_columns
from kit.corpus.rows import KNOWN_NAMES, TOP, Row, find_table

Sheet = dict[int, list[Any]]  # the cells of each row that is not blank, by the row's number


def read_workbook(path: Path, *, names: frozenset[str], notes: list[str]) -> Columns:
    """The columns of the sheet that has the ``names`` that the user gave, or else the visible one with most text."""
    sheets, hidden = _sheets(path)
    if not sheets:
        return {"text": []}
    best = max(sheets, key=lambda name: (_matches(sheets[name], names), name not in hidden, _letters(sheets[name])))
    if others := [name for name in sheets if name != best]:
        notes.append(f"Read the sheet {best!r} and not {listed(others)}; save a sheet as its own file to read it.")

    sheet = sheets[best]
    rows = [Row(line, [str(cell) for cell in cells]) for line, cells in sheet.items()]
    blank, single = max(sheet) - len(sheet), len(rows[0].cells) == 1
    header, body = find_table(rows, blank=blank, names=names | KNOWN_NAMES, single=single, notes=notes)
    columns = [(name, [sheet[row.line][position] for row in body]) for position, name in enumerate(header)]
    return name_columns((name, _one_type(cells)) for name, cells in columns if name or set(cells) - {""})


def _sheets(path: Path) -> tuple[dict[str, Sheet], set[str]]:
    """The sheets that are not empty, and the names of the hidden ones."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets = {}
    try:
        # Given a stream, the library goes by the content, so an xlsx file that is called .xls is read too.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
            for tab in tabs:
                grid = book.get_sheet_by_name(tab.name)
                values: list[list[Any]] = grid.to_python()
                rows = enumerate(values, start=(grid.start or (0, 0))[0] + 1)
                cells = {line: list(map(_cell, row)) for line, row in rows if any(str(cell).strip() for cell in row)}
                if cells:
                    sheets[tab.name] = cells
    except CalamineError as error:
        raise ValueError(f"it is damaged, has a password or is not a workbook ({error})") from None
    return sheets, {tab.name for tab in tabs if tab.visible != SheetVisibleEnum.Visible}


def _cell(cell: Any) -> Any:
    """The cell as the user sees it: a workbook stores 5 as 5.0."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell


def _matches(sheet: Sheet, names: frozenset[str]) -> int:
    return len(names & {key(cell) for cells in list(sheet.values())[:TOP] for cell in cells})


def _letters(sheet: Sheet) -> int:
    return sum(len(cell) for cells in sheet.values() for cell in cells if isinstance(cell, str))


def _one_type(cells: list[Any]) -> list[Any]:
    """The cells in a type that holds them all. Left to itself, Arrow would cut the time off a date among dates."""
    cells = [None if cell == "" else cell for cell in cells]
    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds == {date, datetime}:
        return [datetime.combine(cell, time()) if type(cell) is date else cell for cell in cells]
    if len(kinds) > 1 and kinds != {int, float}:
        return [None if cell is None else str(cell) for cell in cells]
    return cells
