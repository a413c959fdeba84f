"""Questions and self-checks as a reader's notebook runs them."""

import json

import pytest
from bs4 import BeautifulSoup
from IPython.core.interactiveshell import InteractiveShell

from labutils import Exercise, multiple_choice, notebook
from labutils._practice.markup import SITE_HTML, as_mathml, inline_html
from labutils.notebook import ask, prepare, seal, unseal

CHECK = seal("# Self-check\nprint('key', n)\ncheck = Exercise(2 * n, mistakes={'Double it.': n})")


@pytest.fixture
def variables(monkeypatch):
    shell = InteractiveShell(user_ns={"Exercise": Exercise})
    monkeypatch.setattr(notebook, "get_ipython", lambda: shell)
    monkeypatch.setattr(notebook, "_put_there", {})
    return shell.user_ns


def test_a_self_check_uses_the_readers_variables_and_prints_nothing(variables, capsys):
    variables["n"] = 21
    prepare(CHECK)
    assert variables["check"].check(42).passed
    assert variables["check"].check(21).message == "Double it."
    assert capsys.readouterr() == ("", "")


def test_a_self_checks_working_replaces_none_of_the_readers_variables(variables):
    code = "# Self-check\ntimes = n\ndata = [n]\ncheck = Exercise(times, given={'data': data})"
    variables.update(n=3, times="mine", data="old", check="old")
    prepare(seal(code))
    assert (variables["times"], variables["data"]) == ("mine", [3])
    assert variables["check"].check(3).passed


def test_one_self_check_may_use_the_working_of_another_and_follows_a_rerun(variables):
    for n in [3, 4]:
        variables["n"] = n
        prepare(seal("# Self-check\ntimes = [n]"))
        prepare(seal("# Self-check\ncheck = Exercise(times)"))
        assert variables["check"].check(n).passed
    variables["times"] = "mine"
    prepare(seal("# Self-check\ntimes = [n]"))
    assert variables["times"] == "mine"


@pytest.mark.parametrize("code", ["n = 2", "# Self-check\nn = 2\n__all__ = ['n']"])
def test_what_the_chapter_means_to_replace_is_replaced(variables, code):
    variables["n"] = 1
    prepare(seal(code))
    assert variables["n"] == 2 and "__all__" not in variables


@pytest.mark.parametrize(("edits", "cause"), [({}, "'n' is not defined"), ({"n": 0}, "ValueError")])
def test_a_broken_self_check_says_so_and_stops_nothing(variables, capsys, edits, cause):
    variables.update(edits, check=Exercise(0))
    prepare(CHECK)
    feedback = variables["check"].check(0)
    assert feedback.verdict == "unmarked" and cause in feedback.message
    printed = "".join(capsys.readouterr())
    assert cause in printed and "Double it" not in printed


@pytest.mark.parametrize("damaged", [CHECK[:-4], f"x{CHECK}", "é"])
def test_a_damaged_seal_is_explained(damaged):
    with pytest.raises(ValueError, match="fresh copy"):
        unseal(damaged)


def asked(monkeypatch, output):
    shown = []
    monkeypatch.setattr(notebook, "display", lambda data, raw: shown.append(data))
    ask(seal(json.dumps([output | {"text/plain": "Which?"}])))
    return BeautifulSoup(shown[0]["text/html"], "html.parser")


def test_a_question_shows_no_reply_even_where_nothing_can_be_hidden(monkeypatch):
    built = multiple_choice("Which?", right=("a", "Because."), wrong={"b": "Alas."})
    text = asked(monkeypatch, {"in_jupyter": built._repr_mimebundle_()[1]["in_jupyter"]}).get_text()
    assert text == built.plain.replace("\n  - ", "") + "Run this cell to answer."


def test_a_question_sealed_by_the_second_edition_has_its_maths_and_script(monkeypatch):
    built = multiple_choice("Is $a<b$?", right=("a", "Because."), wrong={"b": "Alas."})
    page = asked(monkeypatch, {SITE_HTML: built._repr_mimebundle_()[0][SITE_HTML]})
    assert page.legend.math.text == "a<b" and "labutilsMarking" in page.script.string
    assert len(page.select(".lu-reply[hidden]")) == 2


def test_maths_needs_no_typesetter_and_its_text_stays_text():
    soup = BeautifulSoup(inline_html(r"$\sigma < 2 \text{<b>}$", as_mathml), "html.parser")
    assert soup.math.get_text() == "σ<2<b>" and soup.b is None


def test_maths_that_cannot_be_converted_is_left_for_jupyterlab():
    assert inline_html(r"$\left( x$", as_mathml) == inline_html(r"$\left( x$")


@pytest.mark.parametrize(("chosen", "used"), [({}, "1"), ({"OMP_NUM_THREADS": "4"}, "4")])
def test_a_notebook_fits_on_one_thread_unless_the_reader_chose(monkeypatch, chosen, used):
    monkeypatch.setattr("os.environ", variables := dict(chosen))
    monkeypatch.setattr("labutils._figures.framed.draw_without_extension", lambda: None)
    notebook.start()
    assert variables["OMP_NUM_THREADS"] == used
