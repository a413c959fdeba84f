"""A book's table of other names, as people type and save it."""

import pytest
import yaml

from bookkit.source.synonyms import read_synonyms


def read(folder, text):
    (folder / "synonyms.yml").write_bytes(text.encode())
    return read_synonyms(folder)


@pytest.mark.parametrize(
    "text",
    [
        "page:\n  z: [no, 1.96]\n",
        "\ufeffpage:\r\n  z: no, 1.96\r\n",
        "empty:\npage:\n  z:\n    - no\n    - 1.96\n",
    ],
)
def test_names_stay_as_they_were_typed(tmp_path, text):
    assert read(tmp_path, text) == [("page", "z", ["no", "1.96"])]


def test_a_repeated_page_or_term_loses_nothing(tmp_path):
    lines = read(tmp_path, "page:\n  z: [a]\n  z: [b]\npage:\n  z: [c]\n")
    assert [line.others for line in lines] == [["a"], ["b"], ["c"]]


@pytest.mark.parametrize("text", ["page:\nz: [a]\n", "page:\n  z: [a: b]\n", "page:\n\tz: [a]\n"])
def test_a_misshapen_line_is_named(tmp_path, text):
    with pytest.raises(yaml.YAMLError, match=r'synonyms.yml", line 2'):
        read(tmp_path, text)
