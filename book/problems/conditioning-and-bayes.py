"""Problems on conditional probability, Bayes' theorem and independence."""

from numpy.random import Generator

from labutils import Part, Problem, Step


def _array(columns: str, head: str, *rows: str) -> str:
    body = r" \\ ".join(rows)
    return rf"\begin{{array}}{{{columns}}} {head} \\ \hline {body} \end{{array}}"


def conditioning_in_a_table(rng: Generator) -> Problem:
    """Conditional probabilities from a table of counts."""
    both, late_by_day = int(rng.integers(20, 60)), int(rng.integers(15, 60))
    on_time_evening, on_time_by_day = int(rng.integers(60, 130)), int(rng.integers(150, 300))
    evening, late = both + on_time_evening, both + late_by_day
    total = evening + late_by_day + on_time_by_day
    joint = {"That is the joint probability. Divide by a row or column total.": both / total}
    return Problem(
        "The table counts a station's trains in one week. You pick one train at random.",
        [
            Part(
                "Find the probability that it is late, given that it runs in the evening.",
                both / evening,
                places=3,
                mistakes={
                    "That is evening given late. Divide by the number of evening trains.": both
                    / late,
                    **joint,
                },
            ),
            Part(
                "Find the probability that it runs in the evening, given that it is late.",
                both / late,
                places=3,
                mistakes={
                    "That is late given evening. Divide by the number of late trains.": both
                    / evening,
                    **joint,
                },
            ),
        ],
        [
            Step(
                "Add up each row and each column.",
                _array(
                    "l|rr|r",
                    r"& \text{Late} & \text{On time} & \text{All}",
                    rf"\text{{Daytime}} & {late_by_day} & {on_time_by_day} & {total - evening}",
                    rf"\text{{Evening}} & {both} & {on_time_evening} & {evening}",
                    rf"\hline \text{{All}} & {late} & {total - late} & {total}",
                ),
            ),
            Step(
                f"Given an evening train, use only the evening row. Of its {evening} trains, "
                f"{both} are late.",
                rf"P(\text{{late}} \mid \text{{evening}}) = \frac{{{both}}}{{{evening}}} "
                f"= {both / evening:.3f}",
            ),
            Step(
                f"Given a late train, use only the late column. Of its {late} trains, {both} run "
                "in the evening.",
                rf"P(\text{{evening}} \mid \text{{late}}) = \frac{{{both}}}{{{late}}} "
                f"= {both / late:.3f}",
            ),
        ],
        table=[
            ["Time", "Late", "On time"],
            ["Daytime", late_by_day, on_time_by_day],
            ["Evening", both, on_time_evening],
        ],
    )


def two_draws_without_replacement(rng: Generator) -> Problem:
    """Two draws without replacement."""
    faulty, good = int(rng.integers(2, 7)), int(rng.integers(5, 14))
    items = rng.choice(["bulbs", "batteries", "cables", "pens"])
    n = faulty + good
    pairs, both, mixed = n * (n - 1), faulty * (faulty - 1), faulty * good

    def path(first: int, second: int) -> str:
        return (
            rf"\frac{{{first}}}{{{n}}} \times \frac{{{second}}}{{{n - 1}}} "
            rf"= \frac{{{first * second}}}{{{pairs}}}"
        )

    replaced = "The first one is not put back, so the second draw has one fewer to choose from."
    return Problem(
        f"A box holds {faulty} faulty and {good} good {items}. You take two at random, without "
        "replacement: the first is not put back.",
        [
            Part(
                "Find the probability that both are faulty.",
                both / pairs,
                places=3,
                mistakes={
                    replaced: (faulty / n) ** 2,
                    "After a faulty one is taken, one fewer is faulty.": faulty**2 / pairs,
                },
            ),
            Part(
                "Find the probability that exactly one is faulty.",
                2 * mixed / pairs,
                places=3,
                mistakes={
                    "The faulty one can come first or second. Add both paths.": mixed / pairs,
                    replaced: 2 * mixed / n**2,
                },
            ),
        ],
        [
            Step(
                f"The first is faulty with probability ${faulty}/{n}$. Then {n - 1} are left, with "
                f"{faulty - 1} faulty among them. Multiply, to find the probability that both are "
                "faulty.",
                f"{path(faulty, faulty - 1)} = {both / pairs:.3f}",
            ),
            Step(
                "Two paths of the tree give exactly one faulty. One is faulty and then good.",
                path(faulty, good),
            ),
            Step("The other is good and then faulty.", path(good, faulty)),
            Step(
                "The two paths are mutually exclusive, so add their probabilities.",
                rf"\frac{{{mixed}}}{{{pairs}}} + \frac{{{mixed}}}{{{pairs}}} "
                f"= {2 * mixed / pairs:.3f}",
            ),
        ],
    )


def total_probability_from_a_tree(rng: Generator) -> Problem:
    """A tree diagram and the law of total probability."""
    bus = int(rng.choice([2, 3, 4, 6, 7, 8])) / 10
    if_bus, if_walk = int(rng.integers(3, 10)) / 20, int(rng.integers(2, 13)) / 100
    by_bus, on_foot = bus * if_bus, (1 - bus) * if_walk
    return Problem(
        f"A student takes the bus with probability {bus}, and otherwise walks. She is late with "
        f"probability {if_bus} if she takes the bus, and {if_walk} if she walks. Draw a tree "
        "diagram.",
        [
            Part(
                "Find the probability that she walks and is late.",
                on_foot,
                places=3,
                mistakes={
                    "That is late given that she walks. Multiply along the path.": if_walk,
                    "Use the probability that she walks, not that of the bus.": bus * if_walk,
                },
            ),
            Part(
                "Find the probability that she is late.",
                by_bus + on_foot,
                places=3,
                mistakes={
                    "Multiply along each path before you add.": if_bus + if_walk,
                    "The bus and walking are not equally likely.": (if_bus + if_walk) / 2,
                    "She can also be late when she walks.": by_bus,
                },
            ),
        ],
        [
            Step(
                "The first branches are bus and walk. Each then splits into late and on time.",
                rf"P(\text{{walk}}) = 1 - {bus} = {1 - bus:g}",
            ),
            Step(
                "Multiply along the path for walk and late.",
                rf"{1 - bus:g} \times {if_walk} = {on_foot:.3f}",
            ),
            Step(
                "Multiply along the path for bus and late.",
                rf"{bus} \times {if_bus} = {by_bus:.3f}",
            ),
            Step(
                "Add the two paths that end in late.",
                f"{on_foot:.3f} + {by_bus:.3f} = {by_bus + on_foot:.3f}",
            ),
        ],
    )


def posterior_after_an_alarm(rng: Generator) -> Problem:
    """Total probability, then Bayes' theorem."""
    faulty, caught = int(rng.integers(2, 13)), int(rng.choice([70, 75, 80, 85, 90, 95]))
    passed = int(rng.integers(85, 98))
    prior, hit, false_alarm = faulty / 100, caught / 100, (100 - passed) / 100
    true, false = prior * hit, (1 - prior) * false_alarm
    return Problem(
        f"In a factory, {faulty}% of the parts are faulty. "
        f"A scanner flags (marks as suspect) {caught}% of the faulty "
        f"parts, and correctly passes {passed}% of the good ones.",
        [
            Part(
                "Find the probability that a random part is flagged.",
                true + false,
                places=4,
                mistakes={
                    "Good parts can be flagged too.": true,
                    "Multiply the rate for good parts by their proportion.": true + false_alarm,
                },
            ),
            Part(
                "Find the probability that a flagged part is faulty.",
                true / (true + false),
                places=3,
                mistakes={
                    "That is flagged given faulty, not faulty given flagged.": hit,
                    "That is the joint probability. Divide by the first answer.": true,
                    "That ignores how rare faults are.": hit / (hit + false_alarm),
                },
            ),
        ],
        [
            Step(
                "Multiply along the path for faulty and flagged.",
                rf"{prior} \times {hit} = {true:.4f}",
            ),
            Step(
                f"A good part is flagged with probability $1 - {passed / 100} = {false_alarm}$. "
                "Multiply along the path for good and flagged.",
                rf"{1 - prior:.2f} \times {false_alarm} = {false:.4f}",
            ),
            Step(
                "Add the two paths, to find the probability of a flag.",
                f"{true:.4f} + {false:.4f} = {true + false:.4f}",
            ),
            Step(
                "By Bayes' theorem, divide the faulty path by that total.",
                rf"\frac{{{true:.4f}}}{{{true + false:.4f}}} = {true / (true + false):.3f}",
            ),
            Step(f"So about {true / (true + false):.0%} of the flagged parts are faulty."),
        ],
    )


def bayes_with_three_sources(rng: Generator) -> Problem:
    """Bayes' theorem with three hypotheses."""
    names = rng.permutation(["North", "South", "West"]).tolist()
    splits = [(50, 30, 20), (60, 30, 10), (45, 35, 20), (70, 20, 10), (40, 35, 25)]
    made = rng.permutation(splits[rng.integers(len(splits))]).tolist()
    rates = rng.choice(range(1, 9), size=3, replace=False).tolist()
    joint = [m * r / 10_000 for m, r in zip(made, rates, strict=True)]
    total = sum(joint)
    return Problem(
        "Three factories make all of a firm's phones. The table gives the percentage of the phones "
        "that each makes, and the percentage of its own phones that are faulty.",
        [
            Part(
                "Find the probability that a random phone is faulty.",
                total,
                places=4,
                mistakes={
                    "Multiply each rate by its factory's proportion, then add.": sum(rates) / 100,
                    "The factories do not make equal numbers of phones.": sum(rates) / 300,
                },
            ),
            Part(
                f"A phone is faulty. Find the probability that {names[0]} made it.",
                joint[0] / total,
                places=3,
                mistakes={
                    "That is the joint probability. Divide by the first answer.": joint[0],
                    "That is the prior. It does not use the fault.": made[0] / 100,
                    "That ignores how many phones each factory makes.": rates[0] / sum(rates),
                },
            ),
        ],
        [
            Step(
                "For each factory, multiply the prior (its proportion of the phones) by the "
                "likelihood (its rate of faults).",
                _array(
                    "ll",
                    r"\text{Factory} & \text{Prior} \times \text{likelihood}",
                    *(
                        rf"\text{{{name}}} & {m / 100:.2f} \times {r / 100} = {product:.4f}"
                        for name, m, r, product in zip(names, made, rates, joint, strict=True)
                    ),
                ),
            ),
            Step(
                "By the law of total probability, their sum is the probability of a fault.",
                " + ".join(f"{each:g}" for each in joint) + f" = {total:.4f}",
            ),
            Step(
                f"Divide the product for {names[0]} by the total.",
                rf"\frac{{{joint[0]:.4f}}}{{{total:.4f}}} = {joint[0] / total:.3f}",
            ),
            Step(
                f"So {names[0]} makes {made[0]}% of all the phones, and about "
                f"{joint[0] / total:.0%} of the faulty ones."
            ),
        ],
        table=[
            ["Factory", "Makes", "Faulty"],
            *([name, f"{m}%", f"{r}%"] for name, m, r in zip(names, made, rates, strict=True)),
        ],
    )


def checking_independence(rng: Generator) -> Problem:
    """Independent, mutually exclusive or neither."""
    tenths_a, tenths_b = rng.choice(range(2, 8), size=2, replace=False).tolist()
    shift = int(rng.choice([0, 0, 0, 0, -5, -3, 4, 6]))
    overlap = tenths_a * tenths_b + shift
    if tenths_a + tenths_b < 10 and rng.random() < 0.2:
        overlap = 0
    if not max(0, 10 * (tenths_a + tenths_b) - 99) <= overlap < 10 * min(tenths_a, tenths_b):
        return checking_independence(rng)
    a, b, both = tenths_a / 10, tenths_b / 10, overlap / 100
    either = a + b - both
    is_independent = overlap == tenths_a * tenths_b
    return Problem(
        f"Two events have $P(A) = {a}$, $P(B) = {b}$ and $P(A \\cup B) = {either:g}$. Decide "
        "whether they are independent, and whether they are mutually exclusive.",
        [
            Part(
                r"Find $P(A \cap B)$.",
                both,
                places=2,
                mistakes={"That is the probability that neither happens.": 1 - either},
            ),
            Part(
                r"Find the value that $P(A \cap B)$ must have for the events to be independent.",
                a * b,
                places=2,
                mistakes={
                    "Multiply the two probabilities. Do not add them.": a + b,
                    "An intersection with probability 0 does not show independence.": 0,
                },
            ),
        ],
        [
            Step(
                r"Rearrange the addition rule: $P(A \cap B) = P(A) + P(B) - P(A \cup B)$.",
                f"{a} + {b} - {either:g} = {both:g}",
            ),
            Step("Multiply $P(A)$ by $P(B)$.", rf"{a} \times {b} = {a * b:g}"),
            Step(
                "The two results are equal, so the events are independent."
                if is_independent
                else "The two results differ, so the events are not independent."
            ),
            Step(
                r"$P(A \cap B)$ is above 0, so the events are not mutually exclusive."
                if overlap
                else r"$P(A \cap B)$ is 0, so we treat the events as mutually exclusive."
            ),
        ],
    )


def odds_after_two_flags(rng: Generator) -> Problem:
    """Updating the odds with two pieces of evidence."""
    percent, false_alarm = int(rng.choice([2, 4, 5, 10, 20])), int(rng.choice([4, 5, 8, 10, 12]))
    ratio = int(rng.integers(3, 9))
    prior = percent / 100
    before = prior / (1 - prior)
    after, added = before * ratio**2, before * 2 * ratio
    return Problem(
        f"Of the payments sent for review, {percent}% are fraudulent. Each of two checks flags "
        f"{ratio * false_alarm}% of fraudulent payments and {false_alarm}% of honest ones. The "
        "checks are conditionally independent, both among fraudulent payments and among honest "
        "ones.",
        [
            Part(
                "Find the likelihood ratio of one flag, in favour of fraud.",
                ratio,
                places=0,
                mistakes={"Divide the two rates. Do not subtract.": (ratio - 1) * false_alarm},
            ),
            Part(
                "Both checks flag a payment. Find the probability that it is fraudulent.",
                after / (1 + after),
                places=2,
                mistakes={
                    "Those are the odds. Turn them into a probability.": after,
                    "That uses only one flag.": before * ratio / (1 + before * ratio),
                    "Multiply the two ratios. Do not add them.": added / (1 + added),
                },
            ),
        ],
        [
            Step(
                "The likelihood ratio is the probability of a flag for a fraudulent payment, "
                "divided by the probability of a flag for an honest one.",
                rf"\frac{{{ratio * false_alarm / 100}}}{{{false_alarm / 100}}} = {ratio}",
            ),
            Step(
                "Turn the prior probability into odds.",
                rf"\frac{{{prior}}}{{1 - {prior}}} = \frac{{{percent}}}{{{100 - percent}}}",
            ),
            Step(
                "The checks are conditionally independent, so multiply by the likelihood ratio "
                "once for each flag.",
                rf"\frac{{{percent}}}{{{100 - percent}}} \times {ratio} \times {ratio} "
                f"= {after:.3f}",
            ),
            Step(
                "Turn these posterior odds into the probability of fraud.",
                rf"\frac{{{after:.3f}}}{{1 + {after:.3f}}} = {after / (1 + after):.2f}",
            ),
        ],
    )


def one_result_before_another(rng: Generator) -> Problem:
    """Repeating a trial until one of two results occurs.

    Needs an optional section.
    """
    accepted, refused = int(rng.integers(20, 56)), int(rng.integers(4, 20))
    a, b = accepted / 100, refused / 100
    again, chance = 1 - a - b, a / (a + b)
    return Problem(
        f"A program sends a request to a busy server. On each try, independently, the request is "
        f"accepted with probability {a:g} and refused with probability {b:g}. Otherwise there is "
        "no reply, and the program tries again. It stops at the first reply.",
        [
            Part(
                "Find the probability that the request is accepted in the end.",
                chance,
                places=3,
                mistakes={
                    "That is for the first try only. A later try can be accepted too.": a,
                    "A later try can be refused too.": 1 - b,
                    "That is the probability that it is refused in the end.": 1 - chance,
                },
            )
        ],
        [
            Step(
                "Find the probability that one try gets no reply.",
                f"1 - {a:g} - {b:g} = {again:g}",
            ),
            Step(
                "Call the answer $w$. The request can be accepted at the first try. Or it can get "
                "no reply, and then be accepted later with probability $w$.",
                rf"w = {a:g} + {again:g} \, w",
            ),
            Step(
                "Collect the terms in $w$, and divide.",
                rf"w = \frac{{{a:g}}}{{1 - {again:g}}} = {chance:.3f}",
            ),
            Step(f"So about {chance:.0%} of requests are accepted in the end."),
        ],
    )
