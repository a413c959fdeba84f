"""One table for the rule of precision, run against the Python and against the JavaScript."""

REPLIES = {
    "right": "Right.",
    "coarse": "Nearly. That is rounded too far.",
    "percent": "Nearly. That looks like a percentage.",
    "close": "Nearly. The last digit is off.",
    "hint": "Not quite. The hint.",
    "order": "Not quite. The values are right, but their order is not.",
    "wrong": "Not quite.",
}
# The key, its precision, one listed mistake, and the reply to each attempt.
TABLE = [
    (897, {}, 896, {897: "right", 896: "hint", 898: "wrong", 900: "wrong"}),
    (897, {}, 896, {896.4: "hint", 897.4: "wrong", 895.6: "wrong"}),
    (897.0, {}, 27, {897: "right", 896: "wrong", 897.4: "wrong", 896.5: "wrong"}),
    (10**8, {}, 1, {10**8: "right", 10**8 + 1: "wrong"}),
    (0, {}, 1, {0: "right", 0.001: "wrong", 1: "hint"}),
    (0.1 + 0.2, {}, 0.7, {0.3: "right", 0.3001: "wrong", 30: "percent", 70: "hint"}),
    (0.66, {}, 0.84, {0.6605: "wrong", 0.7: "coarse", 0.6: "wrong", 1: "wrong", 0.8: "wrong"}),
    (1 / 3, {}, 2 / 3, {0.3333: "right", 0.33: "coarse", 0.34: "wrong", 33.3: "percent"}),
    (1 / 3, {}, 2 / 3, {0.6667: "hint", 0.67: "hint", 0: "wrong", 33: "percent", 3.3: "wrong"}),
    (-2.0557, {"places": 2}, 2.0557, {-2.06: "right", -2.056: "right", -2.05: "close"}),
    (-2.0557, {"places": 2}, 2.0557, {-2.1: "coarse", -2: "coarse", -2.08: "wrong", 2.06: "hint"}),
    (0.488, {"places": 3}, 0.6, {0.488: "right", 0.487: "close", 0.489: "close", 0.486: "wrong"}),
    (0.488, {"places": 3}, 0.5, {0.49: "coarse", 0.5: "hint", 48.8: "percent", 488: "wrong"}),
    (0.125, {"places": 2}, 0.5, {0.12: "right", 0.13: "right", 0.14: "close", 0.15: "wrong"}),
    (5.15166, {"places": 2, "tolerance": 0.0085}, 3.92, {5.16: "right", 5.14: "close"}),
    (5.15166, {"places": 2}, 3.92, {5.15: "right", 5.2: "coarse", 515: "wrong", 3.9: "hint"}),
    (250.2, {"places": 0}, 100, {250: "right", 251: "wrong", 249: "wrong"}),
    (0.518, {"tolerance": 0.008}, 0.2, {0.526: "right", 0.51: "right", 0.527: "wrong"}),
    (-0.3, {}, 0.3, {-30: "percent", 30: "hint"}),
    (2.5e-9, {}, 1, {2.5e-9: "right", 2.6e-9: "wrong", 0: "wrong"}),
    ((19.266, 21.734), {"places": 2}, (19.03, 21.97), {(19.27, 21.73): "right"}),
    ((19.266, 21.734), {"places": 2}, (19.03, 21.97), {(19.3, 21.73): "coarse"}),
    ((19.266, 21.734), {"places": 2}, (19.03, 21.97), {(19.03, 21.97): "hint"}),
    ((19.266, 21.734), {"places": 2}, (19.03, 21.97), {(21.73, 19.27): "order"}),
    ((19.266, 21.734), {"places": 2}, (19.03, 21.97), {(19.27, 21.97): "wrong"}),
    ((0.92, 0.86), {}, (0.5, 0.5), {(92, 86): "percent", (92, 0.4): "wrong"}),
]
CASES = [
    (key, precision, mistake, attempt, kind)
    for key, precision, mistake, attempts in TABLE
    for attempt, kind in attempts.items()
]


def kind_of_reply(text):
    return next(kind for kind, opening in REPLIES.items() if text.startswith(opening))
