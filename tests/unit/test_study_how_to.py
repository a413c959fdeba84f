"""The page on a reader's own table works as printed."""

import re
from pathlib import Path

import pandas as pd
import pytest

from labutils import make_churn
from tests.unit.tables import read

PAGE = Path(__file__).parents[2] / "book" / "appendix" / "your-own-table.md"


@pytest.mark.slow
def test_the_how_to_goes_from_files_to_a_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    churn = make_churn(300, seed=0, leak=True)
    table = churn.X.assign(cancelled=churn.y.map({1: "yes", 0: "no"}))
    table.to_csv("customers.csv", index=False)
    table.to_excel("customers.xlsx", sheet_name="Data", index=False)
    make_churn(50, seed=1).X.to_csv("new_customers.csv", index=False)

    listings = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    variables = {}
    for listing in listings:
        if "Client()" not in listing:  # test_dask.py starts a smaller cluster
            exec(listing, variables)
    assert set(variables["new_rows"]["prediction"]) == {"yes", "no"}
    assert "Predicting cancelled" in Path("report.html").read_text("utf-8")
    assert variables["churn"].leader == "weighted"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a;b\n1;2\n3,5;4,5\n", "semicolons"), ("Sales\n2024\na,b\n1,2\n3,4\n", "before the header")],
)
def test_the_advice_for_each_cause_of_a_parser_error_works(text, cause):
    with pytest.raises(pd.errors.ParserError):
        read(text)
    [row] = [line for line in PAGE.read_text("utf-8").splitlines() if cause in line]
    assert "ParserError" in row
    options = eval(f"dict({re.search(r'`(.*?)`', row.split('|')[2])[1]})")
    assert list(read(text, **options)) == ["a", "b"] and len(read(text, **options)) == 2
