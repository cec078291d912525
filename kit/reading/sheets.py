"""The table in a workbook. Its header is found as in a delimited file, but its cells keep their types."""

from collections.abc import Iterator
from typing import IO, Any

from kit.checks import listed
from kit.notes import InputError, Topic
from kit.reading.cells import layers
from kit.reading.header import TOP, Row, find_table
from kit.reading.names import key
from kit.reading.table import Part, Request


def read_workbook(file: IO[bytes], request: Request) -> Iterator[Part]:
    """The sheet that has the columns that the user named, or else the visible one with most text."""
    sheets, hidden = _sheets(file)

    def merit(name: str) -> tuple[int, bool, int]:
        named = request.names & {key(cell) for row in sheets[name][:TOP] for cell in row.cells}
        letters = sum(len(cell) for row in sheets[name] for cell in row.cells if isinstance(cell, str))
        return len(named), name not in hidden, letters

    if not sheets:
        return
    best = max(sheets, key=merit)
    if others := [name for name in sheets if name != best]:
        advice = "save a sheet as its own file to read it"
        request.note(Topic.FILES, f"Read the sheet {best!r} and not {listed(others)}; {advice}.")
    request.skipped(sheets[best][-1].line - len(sheets[best]), "blank row")
    names, rows = find_table(iter(sheets[best]), request)
    body = [row.cells for row in rows]
    columns = {name: layers([None if row[at] == "" else row[at] for row in body]) for at, name in enumerate(names)}
    yield Part(columns, len(body))


def _sheets(file: IO[bytes]) -> tuple[dict[str, list[Row]], set[str]]:
    """The rows that are not blank of each sheet that has any, and the names of the hidden sheets."""
    from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    def shown(cell: Any) -> Any:
        """The cell as the user sees it: 5, which a workbook stores as 5.0, or #NAME?."""
        if isinstance(cell, float) and cell.is_integer():
            return int(cell)
        return cell.value if isinstance(cell, CellError) else cell

    sheets = {}
    try:
        # Given a stream, the library goes by the content, so an xlsx file that is called .xls is read too.
        with CalamineWorkbook.from_filelike(file) as book:
            tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
            for tab in tabs:
                grid = book.get_sheet_by_name(tab.name, load_merged_cells=False)
                cells: Any = enumerate(grid.to_python(preserve_errors=True), start=(grid.start or (0, 0))[0])
                rows = [Row(number, number + 1, list(map(shown, row))) for number, row in cells]
                if filled := [row for row in rows if any(str(cell).strip() for cell in row.cells)]:
                    sheets[tab.name] = filled
    except CalamineError as error:
        raise InputError(Topic.FILES, f"it is damaged, has a password or is not a workbook ({error})") from None
    return sheets, {tab.name for tab in tabs if tab.visible != SheetVisibleEnum.Visible}
