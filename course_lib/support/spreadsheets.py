"""Columns of numbers from a CSV file, as any spreadsheet may have saved it."""

import csv
import io
import itertools
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

SEPARATORS = ",;\t|"
TITLE_LINES = 20  # the header is looked for among this many
GROUPED = r"[+-]?[1-9]\d{0,2}(?:%s\d{3})+"


def parse_numbers(text: str, columns: Sequence[str]) -> pd.DataFrame:
    """These columns of whole numbers, in any order and letter case. Others are left out.

    The index is each row's line in the text.
    """
    line, separator, names = _header(text, columns)
    if repeated := [name for name in columns if names.count(name) > 1]:
        raise ValueError(f"Two columns are called {repeated[0]!r}. Rename or delete one.")
    try:
        cells = pd.read_csv(
            io.StringIO(text), sep=separator, skiprows=line - 1, header=None, dtype="category",
            na_filter=False, skip_blank_lines=False, skipinitialspace=True,
        )  # fmt: skip
    except pd.errors.ParserError as fault:
        raise ValueError(
            f"Its rows do not match its header ({str(fault).partition('C error: ')[2].strip()}). "
            "If it has decimal commas, save it with semicolons between the cells."
        ) from None
    cells = cells.set_axis(cells.index + line).iloc[1:]
    chosen = {name: cells[names.index(name)] for name in columns}
    is_empty = np.all([cell.str.strip() == "" for cell in chosen.values()], axis=0)
    if is_empty.all():
        raise ValueError("It has a header, but no rows.")
    return pd.DataFrame({name: _numbers(name, cell[~is_empty]) for name, cell in chosen.items()})


def _header(text: str, columns: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its line, its separator and its names. Titles, or Excel's "sep=;", may come before it."""
    best = 0, ",", list[str]()
    for number, line in enumerate(itertools.islice(io.StringIO(text[:100_000]), TITLE_LINES), 1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = [re.sub(r"[\s-]+", "_", cell.strip(" \t\ufeff").lower()) for cell in cells]
            if len({*names} & {*columns}) > len({*best[2]} & {*columns}):
                best = number, separator, names
    if text.startswith(("PK\x03\x04", "ÐÏ\x11à")):
        raise ValueError("It is a workbook. In your spreadsheet, save it as CSV.")
    if missing := [name for name in columns if name not in best[2]]:
        raise ValueError(
            f"It has no column called {missing[0]!r}. Its first row should name these: "
            f"{', '.join(columns)}."
        )
    return best


def _numbers(name: str, cells: pd.Series) -> pd.Series:
    """Each different cell is read only once, which makes a million rows quick."""
    cells = cells.cat.remove_unused_categories()
    texts = [re.sub(r"[\s'\u2019]", "", cell).replace("−", "-") for cell in cells.cat.categories]
    # "1.000" is one in some countries and a thousand in others. The rest of the column tells.
    grouping = next((mark for mark in ".," if _is_grouping(mark, texts)), " ")
    values = []
    for cell, text in zip(cells.cat.categories, texts, strict=True):
        plain = text.replace(grouping, "").replace(",", ".")
        if re.fullmatch(r"[+-]?[0-9](\.[0-9]*)?[eE]\+?[0-9]{1,2}", plain):  # scientific format
            plain = f"{float(plain):f}"
        if not re.fullmatch(r"[+-]?[0-9]{1,15}(\.0*)?", plain):
            fault = f"{cell!r:.30}, which is not a whole number" if text else "empty"
            raise ValueError(
                f"In line {(cells == cell).idxmax()}, {name} is {fault}. "
                "Mend that cell, or delete its row."
            )
        values.append(int(plain.partition(".")[0]))
    return pd.Series(np.array(values)[cells.cat.codes], cells.index)


def _is_grouping(mark: str, texts: Sequence[str]) -> bool:
    """A decimal mark would be in every cell of the column, and a thousands mark only in some."""
    marked = [text for text in texts if mark in text]
    pattern = GROUPED % re.escape(mark) + r"(?:[.,]0+)?"
    is_grouped = all(re.fullmatch(pattern, text) for text in marked)
    return bool(marked) and is_grouped and (len(marked) < len(texts) or _any_digits(marked, mark))


def _any_digits(marked: Sequence[str], mark: str) -> bool:
    return any(text.partition(mark)[2].strip("0") for text in marked)
