"""`rankmetrics-edu class-report`: the instructor's report, from students' progress files."""

import argparse
from pathlib import Path

from rankmetrics_edu.classroom.drawing import report_page
from rankmetrics_edu.classroom.export import as_csv, as_text
from rankmetrics_edu.classroom.progress_files import report_from_files
from rankmetrics_edu.saving import write_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Count a class's answers to each question, and its commonest misconceptions. "
        "The report names no student."
    )
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="one progress file per student, a folder of them, or a file that `classroom` saved",
    )
    parser.add_argument("--html", type=Path, metavar="FILE", help="save a page to print or project")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="save a table for a spreadsheet")


def run(options: argparse.Namespace) -> None:
    if options.html and options.html == options.csv:
        raise ValueError("--html and --csv need different files.")
    report = report_from_files([path.expanduser() for path in options.files])
    forms = ((options.html, report_page), (options.csv, as_csv))
    files = {path.expanduser(): write(report) for path, write in forms if path}
    write_files(files)
    print(as_text(report), *(f"\nSaved {path}" for path in files), sep="\n")
