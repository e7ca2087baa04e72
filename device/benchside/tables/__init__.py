"""CSV and TSV tables as spreadsheets save them. Every label file and patient table is read here."""

from benchside.tables.reading import read_table
from benchside.tables.table import Table, normalize_name

__all__ = ["Table", "normalize_name", "read_table"]
