"""Read a book's synonyms.yml: what other books call the things that it teaches."""

from pathlib import Path
from typing import NamedTuple

import yaml


class Synonyms(NamedTuple):
    page: str
    ours: str
    others: list[str]


def read_synonyms(book: Path) -> list[Synonyms]:
    """Return each line of the table. A book need not have one."""
    path = book / "synonyms.yml"
    if not path.exists():
        return []
    # Loading it would drop a repeated key, and turn 1.96 into a number.
    with path.open(encoding="utf-8") as file:
        table = yaml.compose(file)
    return [
        Synonyms(page.value, ours.value, _names(others))
        for page, lines in _pairs(table)
        for ours, others in _pairs(lines)
    ]


def _pairs(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    if node is None or not node.value:
        return []
    if not isinstance(node, yaml.MappingNode):
        raise _misshapen(node)
    return node.value


def _names(node: yaml.Node) -> list[str]:
    if isinstance(node, yaml.ScalarNode):  # the brackets were left out
        return [name.strip() for name in node.value.split(",")]
    if not all(isinstance(name, yaml.ScalarNode) for name in node.value):
        raise _misshapen(node)
    return [name.value for name in node.value]


def _misshapen(node: yaml.Node) -> yaml.YAMLError:
    problem = (
        "Expected a page, such as 'chapters/metrics:', with indented lines under it such as "
        "'recall: [hit rate, detection rate]'"
    )
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
