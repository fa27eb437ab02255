"""Writes this folder's files with the libraries that users would. It needs NumPy, SciPy, openpyxl, XlsxWriter and h5py."""
import datetime
import pathlib

import h5py
import numpy as np
import openpyxl
import scipy.io
import xlsxwriter

here = pathlib.Path(__file__).parent
numbers = np.array([[18, 1007.5, 0.07], [-2.25, np.nan, 0.5], [7.1, 12, 0.125], [3, 1e-5, 0.31]])
sites = ["north", "süd", "a & b", "north"]
days = [datetime.datetime(2024, 2, 28) + datetime.timedelta(hours=hours) for hours in (0, 24, 36.5, 72)]
header = ["site", "day", "heat", "flow", "share"]
rows = [[site, day] + [None if np.isnan(x) else float(x) for x in row] for site, day, row in zip(sites, days, numbers)]

np.save(here / "rows.npy", numbers)
np.save(here / "columns_big_endian_float.npy", np.asfortranarray(numbers.astype(">f4")))
np.save(here / "integers.npy", np.array([[1, -5], [300, 2], [7, 7]], dtype=np.int16))
np.save(here / "cube.npy", np.zeros((2, 2, 2)))
np.save(here / "records.npy", np.zeros(3, dtype=[("a", float), ("b", float)]))

others = {"small": np.array([[1, 2], [4, 3]], dtype=np.uint8), "title": "Rig 4", "gain": 2.0}
scipy.io.savemat(here / "version5.mat", others | {"X": numbers}, do_compression=True)
scipy.io.savemat(here / "version4.mat", {"X": numbers}, format="4")
scipy.io.savemat(here / "vectors.mat", dict(zip(header[2:], numbers.T)))
scipy.io.savemat(here / "struct.mat", {"rig": {"X": numbers}})
with h5py.File(here / "version73.mat", "w", userblock_size=512) as file:
    file.create_dataset("X", data=numbers.T).attrs["MATLAB_class"] = np.array(b"double", dtype="S7")
with open(here / "version73.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")

# A cover sheet, and the table at B3 under a title, with a total that has never been calculated.
book = openpyxl.Workbook()
book.active.title = "About"
book.active["A1"] = "Version"
book.active["B1"] = 2
sheet = book.create_sheet("Measurements")
sheet["A1"] = "Rig 4, morning"
for y, row in enumerate([header] + rows + [["Total", None, "=SUM(D4:D7)"]]):
    for x, value in enumerate(row):
        sheet.cell(3 + y, 2 + x, value)
book.save(here / "openpyxl.xlsx")

# Inline strings, dates from 1904, a percent style and a hidden first sheet.
with xlsxwriter.Workbook(here / "xlsxwriter.xlsx", {"constant_memory": True, "date_1904": True}) as book:
    hidden, sheet = book.add_worksheet("Old"), book.add_worksheet("Measurements")
    sheet.activate()
    hidden.hide()
    for y, row in enumerate([[1, 2, 9], [5, 3, 4], [2, 2, 7]]):
        hidden.write_row(y, 0, row)
    looks = [None, "dd/mm/yyyy hh:mm", '0.0" days"', "[Red]0.00E+00", "0.0%"]
    sheet.write_row(0, 0, header)
    for y, row in enumerate(rows):
        for x, value in enumerate(row[:4] + [row[4] / 100]):
            sheet.write(1 + y, x, value, book.add_format({"num_format": looks[x]}) if looks[x] else None)
