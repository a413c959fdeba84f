"""The page on a reader's own results works as printed, on simulated files of each kind."""

import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from bookkit.paths import BOOK

PAGE = (BOOK / "appendix" / "your-own-results.md").read_text("utf-8")
FIRST, SETTINGS, MARKS, HARNESS, INSPECT = re.findall(r"```python\n(.*?)```", PAGE, re.S)
EMAILS, PRINTED, MARKS_FILE = re.findall(r"```text\n(.*?)```", PAGE, re.S)
RIGHT = {"small": np.arange(40) % 2, "large": np.minimum(np.arange(40) % 4, 1)}
SCORES = {"large": 0.75, "small": 0.5}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_emails():
    """The two models get 170 and 166 of the 200 right."""
    row = np.arange(200)
    is_spam, labels = row % 3 == 1, np.array(["ok", "spam"])
    emails = {
        "actual": labels[1 * is_spam],
        "mine": labels[1 * (is_spam ^ (row >= 170))],
        "theirs": labels[1 * (is_spam ^ ((row >= 157) & (row < 191)))],
        "sender": [f"s{each // 2}" for each in row],
        "language": np.where(row // 2 % 2, "Spanish", "English"),
    }
    pd.DataFrame(emails).to_csv("predictions.csv", index=False)


def run(*listings):
    variables = {}
    for listing in listings:
        exec(listing, variables)
    return variables["result"]


def test_from_predictions(capsys):
    write_emails()
    [gap] = run(FIRST).pairs.itertuples()
    assert capsys.readouterr().out == PRINTED
    assert Path("predictions.csv").read_text("utf-8").startswith(EMAILS)
    assert f"about {-100 * gap.low:.0f} points worse or {100 * gap.high:.0f} points better" in PAGE
    assert "Predictions of actual" in Path("report.html").read_text("utf-8")
    assert run(FIRST, SETTINGS).subgroups["low"].count() == 4


def test_from_marks():
    rows = [f"{model},q{n + 1},{RIGHT[model][n]}\n" for n in range(2, 40) for model in RIGHT]
    Path("marks.csv").write_text(MARKS_FILE + "large,q2,0\n" + "".join(rows), "utf-8")
    assert dict(run(MARKS).summary["score"]) == SCORES


def test_from_the_harness_one_task_and_one_filter_are_read():
    for model, right in RIGHT.items():
        Path("results", model).mkdir(parents=True)
        for task, strict in {"gsm8k": right, "gsm8k_cot": 0 * right}.items():
            lines = [
                json.dumps({"doc_id": n, "doc": {}, "filter": name, "exact_match": float(mark)})
                for name, marks in {"strict-match": strict, "flexible-extract": [1] * 40}.items()
                for n, mark in enumerate(marks)
            ]
            path = Path("results", model, f"samples_{task}_2026-01-31T09-30-00.000000.jsonl")
            path.write_text("\n".join(lines), "utf-8")
    assert dict(run(HARNESS).summary["score"]) == SCORES


def test_from_inspect_letters_become_marks(monkeypatch):
    """Inspect is not installed. This stands in for the table that its version 0.3.285 returns."""
    letters = {"small": "CINP" * 10, "large": "CCCI" * 10}
    rows = [
        {"model": model, "id": str(n), "epoch": epoch, "score_match": letter}
        for model, marks in letters.items()
        for n, letter in enumerate(marks)
        for epoch in (1, 2)
    ]
    analysis = SimpleNamespace(
        EvalModel=[], SampleSummary=[], samples_df=lambda *_, **__: pd.DataFrame(rows)
    )
    monkeypatch.setitem(sys.modules, "inspect_ai.analysis", analysis)
    result = run(INSPECT)
    assert dict(result.summary["score"]) == {"large": 0.75, "small": 0.375}
