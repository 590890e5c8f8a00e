"""Questions whose answers were worked out from the rules, and not taken from the product."""

from fractions import Fraction

WINNER = {"task": "winner", "position": "iran:12 turan:14 simorgh"}
GUNS = {"odds": "guns", "k": 5, "p": "1/4", "hits": 1}
CHOICE = {"ask": "کدام؟", "options": ["این", "آن"], "answer": 2}
THREE = [WINNER, GUNS, CHOICE]
HOLE = {
    "task": "winner",
    "ask": "با کدام کمکی توران می‌برد؟",
    "position": "iran:17 turan:15 nothing ?",
    "options": ["simorgh", "dragon", "bazur"],
    "goal": "turan",
}
BOX = "cards bang bang click click; aims 4 4 4 1"
KEYS = [
    (WINNER, "iran"),
    (GUNS, Fraction(781, 1024)),
    (CHOICE, 2),
    (HOLE, "bazur"),
    ({"task": "Winner", "position": "iran:۱۲  Turan:14 dragon"}, None),
    (
        {"task": "winner", "position": "http://a.test/#/lab/karzar?v=1&battles=i5.t9_i12.t4&at=1&step=3"},
        "turan",
    ),
    ({"task": "earlier-winner", "position": "iran:7 turan:13 | iran:9 turan:16 zal", "battle": 1}, "iran"),
    ({"task": "lead", "position": "iran:14 iran:9 turan:14 turan:6 turan:2", "side": "turan"}, "turan:6"),
    ({"task": "lead", "position": "iran:14 turan:14 turan:6"}, None),
    ({"task": "burned", "position": "iran:9 turan:10 akvan dragon bazur"}, "dragon"),
    ({"task": "order", "position": "iran:15 turan:11 bazur dragon akvan"}, ["akvan", "dragon", "bazur"]),
    ({"task": "acting", "position": "iran:12 turan:14 dragon dragon simorgh bazur"}, 1),
    ({"task": "pile", "position": "iran:9 turan:16 simorgh"}, "beyond"),
    ({"task": "pile", "position": "iran:15 iran:6 turan:11 simorgh", "at": "LeadsFound"}, "plain"),
    ({"task": "morning", "position": "deal 4 12 1"}, 1),
    ({"task": "stronger-side", "position": "deal 4 5 1 | as laid"}, "iran"),
    ({"task": "points", "position": "won 3 5 | kings iran iran turan turan", "options": [3, 5, 8]}, 3),
    ({"task": "two-winner", "position": "18 2 v 12 11"}, "turan"),
    ({"task": "wounds", "position": BOX, "seat": 4}, 2),
    (
        {
            "task": "wounds",
            "position": "/lab/naro?v=1&money=1.3.5.7.8&aims=5.0.0.0.0&wounds=0.0.0.0.1",
            "seat": 5,
        },
        2,
    ),
    ({"task": "shares", "position": BOX, "seat": 4}, False),
    ({"task": "first-picker", "position": "money 2 3 7 8; aims - 1 1 -; flee 1"}, 2),
    ({"task": "champion", "position": "times 7 | loot 20 20 20 20; picks 5 20 5 20 5 20 5 20"}, [2, 4]),
    ({"task": "game-over", "position": "money 1 2 3 4", "rulings": {"target": 4000}}, True),
    ({"task": "game-over", "position": "money 1 2 3 4", "rulings": {"target": "none"}}, False),
    (
        {
            "task": "wounds",
            "ask": "نفر اول چه کارتی بگذارد تا نفر دوم زخمی شود؟",
            "position": "cards ? click click click",
            "blank": "click",
            "seat": 2,
            "options": {"bang": "بنگ", "click": "کلیک"},
            "goal": 1,
        },
        "bang",
    ),
]
