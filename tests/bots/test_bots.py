"""Bots play legally at every table, know only what their seat knows, and play as their names promise."""

from collections import Counter
from itertools import product
from statistics import fmean

import pytest

from benchmarks.bot_strength import win_share
from karzar_widgets.bots.catalog import BOTS, make_bot
from karzar_widgets.bots.expert.box_reading import loaded_chance
from karzar_widgets.bots.expert.karzar_reading import iran_chances
from karzar_widgets.content.coach import advise
from karzar_widgets.content.problems import explain
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN
from karzar_widgets.games.naro.cards import Loot, LootKind, Shot
from karzar_widgets.games.naro.view import SeatView
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.persian.names import CAST
from tests.support.bots import turns, with_other_secrets
from tests.support.games import TABLES, random_rulings

SWITCH_SETTINGS = [
    (game, dict(zip([switch.name for switch in rules.switches], readings, strict=True)))
    for game, rules in GAMES.items()
    for readings in product(*(switch.readings for switch in rules.switches))
]


def usual_players(game):
    return 2 if game == "karzar-two" else 5


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_bots_finish_a_game_at_every_player_count(game, players):
    *_, match = turns(game, players, players, random_rulings(game, players), bots=BOTS[::-1])
    assert match.result()["finished"]


@pytest.mark.parametrize(("game", "rulings"), SWITCH_SETTINGS)
@pytest.mark.slow
def test_bots_finish_a_game_under_every_setting_of_the_switches(game, rulings):
    *_, match = turns(game, GAMES[game].player_counts[0], len(str(rulings)), rulings, bots=BOTS[::-1])
    assert match.result()["finished"]


@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_change_no_choice_and_no_advice(game):
    players, kinds, changed = usual_players(game), set(), set()
    for seed in range(1 if game == "karzar" else 3):
        for match in turns(game, players, seed):
            kind, asked = match.turn
            seat = list(asked)[len(match.moves) % len(asked)]
            twin = with_other_secrets(match, seat)

            def answers(table, kind=kind, seat=seat, options=asked[seat]):
                view = table.view(seat)
                moves = [make_bot(bot, game, seat, {}, Stream(0)).choose(kind, view, options) for bot in BOTS]
                return moves, advise(game, seat, {}, kind, view, options, CAST[:players])

            assert answers(twin) == answers(match)
            kinds.add(kind)
            if twin.view(None) != match.view(None):
                changed.add(kind)
    assert len(kinds) > 1 and changed == kinds


@pytest.mark.parametrize(("game", "name"), list(product(GAMES, BOTS)))
def test_a_bot_that_has_played_chooses_like_a_new_one(game, name):
    veteran = make_bot(name, game, 0, {}, Stream())
    for match in turns(game, usual_players(game), 1):
        kind, asked = match.turn
        if 0 in asked:
            veteran.chance = Stream(len(match.moves))
            newcomer = make_bot(name, game, 0, {}, Stream(len(match.moves)))
            assert veteran.choose(kind, match.view(0), asked[0]) == newcomer.choose(
                kind, match.view(0), asked[0]
            )


def test_random_is_uniform_and_needs_no_view():
    bot = make_bot("random", "karzar", 0, {}, Stream())
    counts = Counter(bot.choose("hero", None, "abc") for _ in range(3000))
    assert not bot.needs_view
    assert all(900 < counts[move] < 1100 for move in "abc")


def test_random_chooses_its_card_and_then_its_target_under_the_sheriff_rules():
    bot = make_bot("random", "naro-sheriff", 0, {}, Stream())
    counts = Counter(bot.choose("shot", None, [None, 1, 2, 3]) for _ in range(3000))
    assert 1400 < counts[None] < 1600 and all(430 < counts[seat] < 570 for seat in (1, 2, 3))
    assert (bot.choose("shot", None, [None]), bot.choose("shot", None, [2])) == (None, 2)


@pytest.mark.parametrize("name", ["expret", None, ["expert"]])
def test_an_unknown_bot_is_refused_with_the_known_names(name):
    with pytest.raises(Refusal, match="unknown_bot") as refused:
        make_bot(name, "karzar", 0, {}, Stream())
    assert all(bot in explain(refused.value) for bot in BOTS)


@pytest.mark.parametrize(
    ("game", "bot", "others", "games", "least"),
    [
        ("karzar", "simple", "random", 150, 0.3),
        ("karzar", "expert", "random", 25, 0.35),
        ("karzar-two", "simple", "random", 200, 0.88),
        ("karzar-two", "expert", "simple", 20, 0.6),
        ("naro-sheriff", "simple", "random", 500, 0.42),
        ("naro-sheriff", "expert", "simple", 1500, 0.215),
        ("naro-box", "simple", "random", 150, 0.78),
        ("naro-box", "expert", "simple", 100, 0.4),
    ],
)
@pytest.mark.slow
def test_the_better_bot_wins_more_than_its_share(game, bot, others, games, least):
    assert win_share(game, usual_players(game), bot, others, games) > least


def test_the_expert_mixes_its_bluffs():
    match = GAMES["naro-box"](5, 0)
    bots = (make_bot("expert", "naro-box", 0, {}, Stream(seed)) for seed in range(200))
    cards = Counter(bot.choose("card", match.view(0), match.turn.options[0]) for bot in bots)
    assert min(cards[Shot.BANG], cards[Shot.CLICK]) > 20


@pytest.mark.parametrize(
    ("shown", "clips", "chance"),
    [
        ("", 0, 3 / 8),
        ("bang click", 0, 2 / 6),
        ("bang bang bang", 0, 0),
        ("bang bang bang", 1, 1 / 5),
        ("click " * 5, 1, 1),
    ],
)
def test_shown_cards_tell_how_likely_a_gun_is_loaded(shown, clips, chance):
    cards = tuple(map(Shot, shown.split()))
    seat = SeatView(True, 0, (Loot(LootKind.CLIP),) * clips, 0, cards, None, None, False, False)
    assert loaded_chance(seat) == pytest.approx(chance)


def test_played_cards_sharpen_the_guess_at_sides():
    errors = {0: [], 7: []}
    for seed in range(25):
        for match in turns("karzar", 4, seed, bots=("simple",)):
            if match.turn.kind == "hero" and (view := match.view(0)).battle.place in errors:
                guesses = iran_chances(view, 0).items()
                errors[view.battle.place] += [(guess - (match.kings[s] is IRAN)) ** 2 for s, guess in guesses]
    # A coin's error is 0.25.
    assert fmean(errors[7]) < fmean(errors[0]) < 0.25


def test_every_game_has_its_rules_of_thumb_in_persian():
    tips = text_file("simple-bot")
    assert set(tips) == set(GAMES)
    assert all(game["tips"] and all(len(tip.split()) <= 35 for tip in game["tips"]) for game in tips.values())
