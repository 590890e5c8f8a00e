"""The coach's advice is legal, short and Persian, and what it promises comes true."""

import re
from collections import Counter
from functools import cache

import pytest

from karzar_widgets.bots.catalog import EXPERTS
from karzar_widgets.content.coach import advise
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import SIDES, Helper, HelperKind, Hero, PlayedHelper
from karzar_widgets.games.karzar_two.view import Clash
from karzar_widgets.games.naro.cards import MONEY
from karzar_widgets.logs.move_names import by_name, move_name
from karzar_widgets.persian.names import CAST, seat_names
from tests.support.bots import turns
from tests.support.decks import deck
from tests.support.games import TABLES, random_rulings, random_turns

MOST_WORDS = 35
NOT_PERSIAN = re.compile(r"[A-Za-z0-9·]| [.،؛]")


def check_sentence(sentence):
    text = sentence.striptags()
    assert 4 <= len(text.split()) <= MOST_WORDS, text
    assert text.endswith(".") and text.count(".") == 1 and not NOT_PERSIAN.search(text), text


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_advice_is_a_legal_move_with_one_short_sentence_and_odds(game, players):
    for match in turns(game, players, players, random_rulings(game, players)):
        kind, asked = match.turn
        seat = min(asked)
        advice = advise(
            game, seat, match.rulings, kind, match.view(seat), asked[seat], seat_names(game, players)
        )
        assert advice.move in asked[seat]
        check_sentence(advice.reason)
        assert advice.odds
        for label, value, share, is_estimate in advice.odds:
            assert not NOT_PERSIAN.search(label.striptags() + value), (label, value)
            assert (share is None) == ("٪" not in value) and 0 <= (share or 0) <= 1
            assert not (is_estimate and value in ("۰٪", "۱۰۰٪"))


def test_of_twin_cards_the_coach_advises_the_one_that_is_offered():
    own, twins_advised = deck(), 0
    match = GAMES["karzar"](5, 17, deck=own)
    for _ in random_turns(match):
        if match.turn and match.turn.kind == "helper":
            for seat, options in match.turn.options.items():
                if len(by_name(options)) < len(options):
                    move = advise("karzar", seat, {}, "helper", match.view(seat), options, CAST[:5], own).move
                    assert move in by_name(options).values()
                    twins_advised += list(map(move_name, options)).count(move_name(move)) > 1
    assert twins_advised


@pytest.mark.parametrize("game", GAMES)
def test_even_the_rarest_reason_is_one_short_sentence(game):
    hero, witch = Hero(13, False, SIDES[0], 0, "Zangeh-ye Shavaran"), Helper(HelperKind.WITCH, 0)
    moves = {
        "return|remove": (hero, hero),
        "mobed": PlayedHelper(Helper(HelperKind.MOBED, 1), witch),
        "shoot|aim|order": 1,
        "pick": MONEY[-1],
        "king|helper|bang|click": witch,
        "": hero,
    }
    for reason, sentence in text_file("coach")[game].items():
        move = next(move for start, move in moves.items() if re.match(start, reason))
        for count in (0, 2):
            counts = dict.fromkeys(("bangs", "guns", "owned", "rich", "cheap"), count)
            facts = {"better": hero, "other": witch, "card": 1000 * count, "leads": True, **counts}
            check_sentence(fill(sentence, move=move, names=seat_names("karzar", 2), **facts))


def test_a_players_name_stays_text():
    match = GAMES["naro-sheriff"](4, 0)
    advice = advise("naro-sheriff", 0, {}, "shot", match.view(0), match.turn.options[0], ["<img>"] * 4)
    assert "&lt;img&gt;" in advice.reason
    assert not any("<img>" in text for text in (advice.reason, *(row.label for row in advice.odds)))


def test_the_coach_does_not_pretend_to_know_who_played_a_card():
    match = next(match for match in turns("karzar", 5, 0) if match.turn.kind == "helper")
    advice = advise("karzar", 0, {}, "helper", match.view(0), match.turn.options[0], CAST[:5])
    assert all(row.is_estimate for row in advice.odds)
    assert not any(name in row.label for row in advice.odds for name in CAST)


@cache
def followed(game, players, games):
    """Each opinion, with its seat, the view before and after, and the match, when all take the advice."""
    found = []
    for seed in range(games):
        match = GAMES[game](players, seed)
        while match.turn:
            kind, asked = match.turn
            views = {seat: match.view(seat) for seat in asked}
            opinions = {
                seat: EXPERTS[game](seat, match.rulings, Stream(seed, seat, len(match.moves))).consider(
                    kind, views[seat], asked[seat]
                )
                for seat in asked
            }
            match.play({seat: opinion.move for seat, opinion in opinions.items()})
            found += [
                (opinion, seat, views[seat], match.view(seat), match) for seat, opinion in opinions.items()
            ]
    return found


def given(reason, *table):
    cases = [case for case in followed(*table) if case[0].reason == reason]
    assert cases
    return cases


def test_a_battle_called_certain_is_won_whatever_the_opponent_holds():
    certain = 0
    for seed in range(20):
        for match in turns("karzar-two", 2, seed, bots=("random",)):
            kind, asked = match.turn
            view = match.view(0)
            if kind == "hero" and view.battles[-1].iran:
                advice = advise("karzar-two", 0, {}, kind, view, asked[0], CAST[:2])
                if advice.odds[0].value == "۱۰۰٪":
                    iran, turan, _ = view.battles[-1]
                    assert all(
                        Clash((*iran, advice.move), (*turan, reply), True).winner is SIDES[0]
                        for reply in asked[1]
                    )
                    certain += 1
    assert certain


@pytest.mark.parametrize("reason", ["stand_free", "stand_empty"])
@pytest.mark.slow
def test_a_safe_stand_costs_no_wound(reason):
    for opinion, seat, before, after, _ in given(reason, "naro-box", 4, 30):
        assert not opinion.move and after.seats[seat].wounds == before.seats[seat].wounds


@pytest.mark.slow
def test_a_stand_that_cannot_kill_does_not():
    for table in (("naro-box", 4, 30), ("naro-sheriff", 5, 100)):
        assert all(after.seats[seat].alive for _, seat, _, after, _ in given("stand", *table))


def test_reaching_the_target_ends_the_game_in_that_round():
    for _, _, before, _, match in given("pick_target", "naro-sheriff", 5, 100):
        assert match.table.round == before.round


def test_a_wounded_target_dies_or_flees():
    for opinion, _, before, _, match in given("shoot_wounded", "naro-sheriff", 5, 100):
        fled = match.log()["rounds"][before.round - 1].get("flee", [])
        later = match.log()["rounds"][before.round :]
        assert opinion.move + 1 in fled or not (
            match.table.players[opinion.move].alive or any(r["aims"][opinion.move] for r in later)
        )


def test_a_helper_that_turns_a_battle_does_so_when_it_is_alone():
    turned = 0
    for seed in range(6):
        for match in turns("karzar", 4, seed):
            kind, asked = match.turn
            if kind == "helper" and len(asked) == 4:
                view = match.view(0)
                opinion = EXPERTS["karzar"](0, match.rulings, Stream()).consider(kind, view, asked[0])
                if opinion.reason == "helper_turns":
                    assert margin_after(match, opinion.move) > margin_after(match, asked[0][0])
                    turned += 1
    assert turned


def margin_after(match, card):
    replay = GAMES["karzar"](4, match.seed)
    for moves in match.moves:
        replay.play(moves)
    replay.play({seat: options[0] for seat, options in replay.turn.options.items()} | {0: card})
    won = Counter(arch.winner for arch in replay.view(0).arches)
    return won[replay.kings[0]] - won[replay.kings[0].other]
