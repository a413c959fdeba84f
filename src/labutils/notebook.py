"""What the book's notebooks call. Downloaded copies rely on these names, so they stay as they are.

Colab, VS Code and GitHub may show a cell that JupyterLab folds. So a question or self-check comes
sealed, which keeps its key from a glance and is no secret: ``print(unseal(text))`` shows it.
"""

import ast
import base64
import contextlib
import html
import io
import json
import os
import re
import sys
import zlib
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from labutils._practice.exercise import Exercise, Feedback
from labutils._practice.markup import SITE_HTML, as_mathml, bundle

_put_there: dict[str, Any] = {}
"""The variables that self-checks have set, which they may set again."""


def seal(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode())).decode()


def unseal(sealed: str) -> str:
    try:
        return zlib.decompress(base64.b64decode(sealed)).decode()
    except (ValueError, zlib.error):
        raise ValueError(
            "This cell's text was changed. Undo that, or take the cell from a fresh copy."
        ) from None


def start() -> None:
    """Prepare the kernel for the book's charts and models."""
    # As in the build. On a busy computer, more threads make small fits many times slower.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from labutils._figures.framed import draw_without_extension

    draw_without_extension()


def ask(sealed: str) -> None:
    """Show a question as the book built it, whatever the reader has changed above it."""
    for output in json.loads(unseal(sealed)):
        if SITE_HTML in output:  # The second edition sealed the site's HTML, with TeX in it.
            output["in_jupyter"] = re.sub(
                r'(?s)<span class="math">\\\((.*?)\\\)</span>',
                lambda formula: as_mathml(html.unescape(formula[1]), False),
                output[SITE_HTML],
            )
        if "in_jupyter" in output:
            output = bundle(output["in_jupyter"], output["text/plain"], script=True)
        display(output, raw=True)


def prepare(sealed: str) -> None:
    """Run a self-check's code, or another cell that the site hides, quietly.

    It sees the reader's variables. If their changes break it, the rest of the notebook still
    runs, and no traceback quotes it.
    """
    shell: Any = get_ipython()
    text = unseal(sealed)
    code = ast.parse(shell.transform_cell(text))
    is_self_check = text.strip().partition("\n")[0].rstrip() == "# Self-check"
    scope = dict(shell.user_ns) if is_self_check else shell.user_ns
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(code, "<sealed>", "exec"), scope)
    except Exception as error:
        # Any other error's message may quote a hint or an answer.
        cause = str(error) if isinstance(error, NameError) else type(error).__name__
        stand_in = _Unavailable(cause)
        shell.user_ns.update(dict.fromkeys(_exercises_in(code), stand_in))
        print(stand_in.message, file=sys.stderr)
    else:
        _share(scope, shell.user_ns)


def _share(scope: dict[str, Any], theirs: dict[str, Any]) -> None:
    """Pass on what a self-check made, but let none of its working replace a reader's variable.

    Only its exercises, what they are given, and the names in its ``__all__`` replace any.
    """
    made = {k: v for k, v in scope.items() if k not in theirs or theirs[k] is not v}
    needed = set(made.pop("__all__", ()))
    for name, value in made.items():
        if isinstance(value, Exercise):
            needed |= {name, *value.given}
    for name, value in made.items():
        is_ours = name in _put_there and _put_there[name] is theirs.get(name)
        if name in needed or name not in theirs or is_ours:
            theirs[name] = _put_there[name] = value


class _Unavailable:
    def __init__(self, cause: str) -> None:
        self.message = (
            f"This self-check could not be prepared ({cause}). It uses the cells above it: "
            "undo your changes to them, and run them in order."
        )

    def check(self, attempt: Any) -> Feedback:
        return Feedback(0, "unmarked", self.message)


def _exercises_in(code: ast.Module) -> list[str]:
    return [
        ast.unparse(statement.targets[0])
        for statement in code.body
        if isinstance(statement, ast.Assign)
        and isinstance(statement.value, ast.Call)
        and ast.unparse(statement.value.func).endswith("Exercise")
    ]
