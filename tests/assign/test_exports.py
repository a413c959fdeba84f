"""Each export is read back as its importer reads it, and checked against the problem's words."""

import csv
import html
import io
import re
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from bookkit.assign.assignment import Assignment, Task
from bookkit.assign.canvas import qti_zip
from bookkit.assign.choosing import Request, make_assignment
from bookkit.assign.keys import keys_csv
from bookkit.assign.moodle import moodle_xml
from bookkit.assign.papers import papers_html
from bookkit.paths import BOOK
from bookkit.practice.bank import published_versions
from bookkit.practice.problems import generators_of
from bookkit.source.contents import chapters, slug_of
from labutils import Part, Problem, Step

REQUEST = Request("Week 1/2", ["one"], {"doubling": 7}, 0, 20, "a long phrase")
HINT = r"Not \(\frac{n}{2}\) or \(\{n\}\), ~ #1, a < b, nor $5."
# A gap ends at the first brace with no backslash before it, and its alternatives at each tilde.
GAP = re.compile(r"\{(\d+):NUMERICAL:(.*?)(?<!\\)\}", re.DOTALL)
ALTERNATIVE = re.compile(r"(=?)(-?\d+\.?\d*):(\d+\.?\d*)(?:#(.*))?", re.DOTALL)


@pytest.fixture(scope="module")
def mixed(book):
    return make_assignment(
        replace(REQUEST, named={"doubling": 7, "q-even": None, "q-half": None}), book
    )


def text_of(markup):
    return BeautifulSoup(markup, "html.parser").get_text()


def answers_to(statement):
    n = int(re.search(r"Let n be (\d+)", statement)[1])
    return [2 * n, -n / 8, 1 / n**2]


def gaps_in(question):
    for marks, body in GAP.findall(question.findtext("questiontext/text")):
        yield int(marks), [ALTERNATIVE.fullmatch(each).groups("") for each in body.split("~")]


def canvas_files(assignment):
    package = zipfile.ZipFile(io.BytesIO(qti_zip(assignment)))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    return [
        ElementTree.fromstring(package.read(f.get("href"))) for f in manifest.iterfind(".//{*}file")
    ]


def canvas_groups(assignment):
    quiz, about = canvas_files(assignment)
    assert about.findtext("{*}hide_results") == "always"
    assert {float(each.text) for each in about.iterfind(".//{*}points_possible")} == {
        assignment.marks
    }
    return quiz.findall(".//{*}section/{*}section")


def numbers_of(request, book):
    return [each.statement for each in make_assignment(request, book).tasks[0].versions]


def test_the_secret_decides_the_numbers(book):
    numbers = numbers_of(REQUEST, book)
    assert len(set(numbers)) == 20
    assert numbers_of(replace(REQUEST, secret=" a long phrase\n"), book) == numbers
    assert numbers_of(replace(REQUEST, named={"doubling": 3}), book) == numbers
    assert numbers_of(replace(REQUEST, variants=25), book)[:20] == numbers
    for other in ({"secret": "A long phrase"}, {"title": "Exam"}):
        assert len(set(numbers_of(replace(REQUEST, **other), book)) & set(numbers)) < 3


def test_no_paper_is_solved_on_the_practice_page(book):
    public = {each.statement for each in published_versions(generators_of("one", book)[1])}
    item = make_assignment(replace(REQUEST, named={"forty": None}), book).tasks[0]
    private = {item.on_paper(paper).statement for paper in range(1, 21)}
    assert (len(public), len(private), len(public | private)) == (30, 10, 40)


def test_no_paper_is_a_worked_example_under_another_seed(book, monkeypatch):
    examples = {each.statement for each in published_versions(generators_of("one", book)[1])}
    monkeypatch.setenv("LABUTILS_SEED", "7")
    private = numbers_of(replace(REQUEST, named={"forty": None}), book)
    assert private and not examples & set(private)


def test_further_questions_are_on_the_core_path_and_ask_for_no_public_number(book):
    assignment = make_assignment(replace(REQUEST, further_questions=1), book)
    assert [task.name for task in assignment.tasks] == ["doubling", "q-even"]


def tables_in(markup):
    return [each.th.text for each in BeautifulSoup(markup, "html.parser").select(".lu-reference")]


def test_papers_and_quizzes_have_the_tables_that_they_need_and_no_others(mixed):
    z, t = [r"\(z\)", "Tails"], ["df"]
    for tasks, tables in [(mixed.tasks, z + t), (mixed.tasks[:1], t), (mixed.tasks[2:], [])]:
        (paper,) = papers_html(Assignment("A", tasks, range(1, 2)), with_solutions=False)
        assert tables_in(paper) == tables and ("Statistical tables" in paper) == bool(tables)
    texts = ElementTree.fromstring(moodle_xml(mixed)).iterfind("question/questiontext/text")
    assert [tables_in(each.text) for each in texts][-3:] == [t, z, []]
    first = canvas_files(mixed)[0].findtext(".//{*}section/{*}item//{*}mattext")
    assert len(tables_in(first)) == 3 and "2.576" in first and "\\" not in text_of(first)


def test_room_for_working_follows_the_marks_or_the_steps(mixed):
    doubling = mixed.tasks[0]
    long = replace(doubling.versions[0], solution=[Step("Think.")] * 12)
    tasks = [doubling, replace(doubling, versions=[long])]
    (paper,) = papers_html(Assignment("A", tasks, range(1, 2)), with_solutions=False)
    assert list(map(float, re.findall(r"--work: ([\d.]+)", paper))) == [2, 2, 3, 4, 4, 4]


@pytest.mark.parametrize(
    ("precision", "ranges"),
    [
        ({"places": 1, "tolerance": 0.15}, ["1617.8 to 1618"]),
        ({"places": 2, "tolerance": 0.01}, ["1617.93 to 1617.95"]),
        ({"places": 1}, []),
    ],
)
def test_the_solutions_give_a_range_where_more_than_one_answer_is_right(mixed, precision, ranges):
    problem = Problem("Add them.", [Part("Find it.", 1617.94, **precision)], "It is 1617.9.")
    tasks = [replace(mixed.tasks[0], marks=[1], versions=[problem])]
    for with_solutions, expected in [(True, ranges), (False, [])]:
        (paper,) = papers_html(Assignment("A", tasks, range(1, 2)), with_solutions=with_solutions)
        assert re.findall(r"Accept (.*?)\.<", paper) == expected


def test_the_key_fits_each_paper(mixed):
    rows = list(csv.DictReader(io.StringIO(keys_csv(mixed).decode())))
    for number, paper in enumerate(papers_html(mixed, with_solutions=False), 1):
        *parts, choice, half = (row for row in rows if row["paper"] == str(number))
        for row, answer in zip(parts, answers_to(paper), strict=True):
            assert float(row["answer"]) == pytest.approx(answer, abs=0.00501)
            assert float(row["lowest"]) <= float(row["answer"]) <= float(row["highest"])
        assert [row["marks"] for row in parts] == ["2", "2", "3"]
        options = [each.text for each in BeautifulSoup(paper, "html.parser").select("ol li")]
        assert options["ABCD".index(choice["answer"])] == "Two"
        assert half["answer"] == "0.5"
    assert len({row["answer"] for row in rows if row["name"] == "q-even"}) > 2


def test_moodle_gets_a_category_of_marked_versions_for_each_item(mixed):
    category, *versions = ElementTree.fromstring(moodle_xml(mixed))[:21]
    path = r"\$course\$/top/Week 1//2 \(\w{6}\)/01 Doubling <b> & halving // more"
    assert re.fullmatch(path, category.findtext("category/text"))
    for question in versions:
        statement = question.findtext("questiontext/text")
        gaps = list(gaps_in(question))
        assert question.get("type") == "cloze" and [marks for marks, _ in gaps] == [2, 2, 3]
        for (_, (shown, right, wrong, *_)), answer in zip(gaps, answers_to(statement), strict=True):
            assert (shown[0], right[0], wrong[0]) == ("=", "=", "")
            assert abs(round(answer, 2) - float(right[1])) <= float(right[2]) < 0.0051
            assert re.fullmatch(r"-?\d+(\.\d\d)?", shown[1])
            assert abs(float(shown[1]) - float(right[1])) <= float(right[2])
        assert "It costs $5 <i>." in text_of(statement)
        steps = BeautifulSoup(question.findtext("generalfeedback/text"), "html.parser")("li")
        assert "Twice it makes" in steps[0].text and steps[1].div.text.startswith(r"\[-\frac")


def test_moodle_gets_a_hint_with_maths_outside_its_pop_up(mixed):
    question = ElementTree.fromstring(moodle_xml(mixed))[1]
    (_, doubled), (_, divided), _ = gaps_in(question)
    n = doubled[2][1]
    assert doubled[2][3] == f"See “If you got {n}” below." and divided[2][3] == "Mind the sign."
    assert f"If you got {n}: {HINT}" in text_of(question.findtext("generalfeedback/text"))


def test_a_hint_survives_moodles_reading_of_a_gap():
    hint = r"Not {n}, ~ #1, \} or `a < b`."
    task = Task("a", "A", [1], [Problem("A.", [Part("B.", 1, places=0, mistakes={hint: 2})], "C.")])
    ((_, gap),) = gaps_in(ElementTree.fromstring(moodle_xml(Assignment("A", [task], range(1))))[1])
    feedback = html.unescape(gap[2][3]).replace("\\}", "}").replace("\\#", "#")
    assert text_of(feedback) == hint.replace("`", "")


def test_moodle_asks_for_a_point_and_explains_a_comma(mixed):
    question = ElementTree.fromstring(moodle_xml(mixed))[1]
    shown, *_, last = list(gaps_in(question))[1][1]
    assert "decimal point, not a comma" in question.findtext("questiontext/text")
    assert last[0] == "" and float(last[1]) == round(100 * float(shown[1])) and "comma" in last[3]


def test_moodle_keeps_apart_two_assignments_with_one_title(book):
    requests = [REQUEST, REQUEST, replace(REQUEST, secret="next year's")]
    files = [ElementTree.fromstring(moodle_xml(make_assignment(each, book))) for each in requests]
    first, again, other = (each.findtext("question/category/text") for each in files)
    assert first == again != other


def test_moodle_gets_a_question_once_with_a_reply_to_each_option(mixed):
    (question,) = ElementTree.fromstring(moodle_xml(mixed)).findall("question[@type='multichoice']")
    right = question.find("answer[@fraction='100']")
    assert (right.findtext("text"), right.findtext("feedback/text")) == ("Two", "Pairs up.")
    assert len(question.findall("answer[@fraction='0']/feedback")) == 3


def test_canvas_draws_one_from_a_group_for_each_part(mixed):
    groups = canvas_groups(mixed)
    assert [len(group.findall("{*}item")) for group in groups] == [20, 20, 20, 1, 1]
    assert [group.findtext(".//{*}points_per_item") for group in groups] == list("22311")
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
    for part, group in enumerate(groups[:3]):
        for item in group.findall("{*}item"):
            statement = item.findtext("{*}presentation//{*}mattext")
            low, high = (float(item.findtext(f".//{{*}}var{end}te")) for end in "gl")
            assert low <= round(answers_to(statement)[part], 2) <= high < low + 0.0101
            assert "It costs $5 <i>." in text_of(statement)


def test_canvas_keeps_maths_code_and_feedback(mixed):
    first, _, _, choice, _ = canvas_groups(mixed)
    hint = first.findtext(".//{*}itemfeedback[@ident='general_incorrect_fb']//{*}mattext")
    pictures = BeautifulSoup(hint, "html.parser").select("img")
    assert [each["data-equation-content"] for each in pictures] == [r"\frac{n}{2}", r"\{n\}"]
    assert text_of(hint).endswith("~ #1, a < b, nor $5.")
    steps = BeautifulSoup(first.findtext(".//{*}itemfeedback//{*}mattext"), "html.parser")("li")
    assert steps[1].img["data-equation-content"].startswith(r"\displaystyle -\frac")
    assert "for n in x:\n    print(n)" in text_of(choice.findtext(".//{*}mattext"))
    right = choice.findtext(".//{*}respcondition[@continue='No']//{*}varequal")
    assert (
        text_of(choice.findtext(f".//{{*}}response_label[@ident='{right}']//{{*}}mattext")) == "Two"
    )


def test_every_problem_in_the_book_can_be_exported():
    slugs = [slug_of(name) for name in chapters() if generators_of(slug_of(name))]
    if not slugs:
        pytest.skip("This book has no problems.")
    everything = make_assignment(Request("All", slugs, {}, 0, 2, "a long phrase"), BOOK)
    clozes = ElementTree.fromstring(moodle_xml(everything)).findall("question[@type='cloze']")
    assert sum(marks for each in clozes for marks, _ in gaps_in(each)) == 2 * everything.marks
    groups = canvas_groups(everything)
    assert len(groups) == everything.marks
    for text in (each.text for group in groups for each in group.iterfind(".//{*}mattext")):
        assert "\\" not in text_of(text), "some maths was not converted"
