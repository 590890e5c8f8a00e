"""What must hold of every game, at every player count, under random switches and random play."""

import dataclasses
import json
from collections import Counter

import pytest

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.karzar.cards import Helper, Hero
from karzar_widgets.games.naro.cards import BOX_HAND, LOOT, MONEY, SHERIFF_HAND, TOKEN
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Trace
from karzar_widgets.logs.judge import judge
from tests.support.games import TABLES, play_randomly, random_rulings, random_turns

SEEDS = range(8)
MOST_TURNS = 1000
pytestmark = pytest.mark.parametrize(("game", "players"), TABLES)


def karzar_cards(match):
    field, battle = match.table.field, match.table.battle
    cards = [*match.camp, *match.undealt, *field.plain, *field.beyond]
    cards += [card for hand in match.heroes + match.helpers for card in hand]
    for index, arch in enumerate(field.arches):
        if arch.fought:
            cards += [lead.hero for lead in arch.leads]
        elif battle and battle.place == index:
            cards += [hero for rank in battle.ranks.values() for hero in rank]
        else:
            cards += arch.waiting
    if match.turn and match.turn.kind == "helper":
        # Declared Mobeds lie in front of their owners.
        declared = match.moves[-1].values()
        cards += [
            card for play in declared if play and not isinstance(play, Hero) for card in play[:2] if card
        ]
    return cards, match.deck.heroes + match.deck.helpers


def two_cards(match):
    shown = [hero for clash in match.table.battles for hero in clash.iran + clash.turan]
    return [*match.hands[0], *match.hands[1], *match.removed, *shown], match.deck.heroes


def naro_cards(match):
    kit, loot = (SHERIFF_HAND, MONEY) if match.game == "naro-sheriff" else (BOX_HAND, LOOT)
    cards = [*match.deck, *match.table.centre, *match.discards, *match.laid.values()]
    cards += [card for pile in match.hands + [player.loot for player in match.table.players] for card in pile]
    return [card for card in cards if card != TOKEN], loot + kit * len(match.seats)


CARDS = {"karzar": karzar_cards, "karzar-two": two_cards, "naro-sheriff": naro_cards, "naro-box": naro_cards}


def test_cards_are_conserved_and_the_game_ends(game, players):
    for seed in SEEDS:
        match = GAMES[game](players, seed, random_rulings(game, seed))
        for turns, _ in enumerate(random_turns(match)):
            everywhere, box = CARDS[game](match)
            assert Counter(everywhere) == Counter(box)
            assert turns < MOST_TURNS
        assert match.result()["finished"]


def test_a_replay_is_identical_with_or_without_a_trace(game, players):
    for seed in SEEDS[:3]:
        first, unwatched = play_randomly(game, players, seed, Trace()), play_randomly(game, players, seed)
        again = GAMES[game](players, seed, first.rulings, Trace())
        for moves in first.moves:
            again.play(moves)
        assert again.trace.steps == first.trace.steps != []
        assert (unwatched.log(), unwatched.result()) == (first.log(), first.result())


def test_the_table_log_is_judged_to_the_same_result(game, players):
    for seed in SEEDS:
        match = play_randomly(game, players, seed)
        assert judge(json.loads(json.dumps(match.log()))).result == {"game": game, **match.result()}


def test_the_log_of_an_unfinished_game_is_judged_too(game, players):
    match = GAMES[game](players, 1)
    verdicts = [
        judge(match.log()).result["finished"] for turn, _ in enumerate(random_turns(match)) if turn % 5 == 0
    ]
    assert not verdicts[0]


def test_an_illegal_move_is_refused_and_changes_nothing(game, players):
    match = GAMES[game](players, 1)
    turn = match.turn
    for moves in ({}, dict.fromkeys(turn.options, "no such move")):
        with pytest.raises(Refusal, match="illegal_move"):
            match.play(moves)
    assert (match.turn, match.moves) == (turn, [])


def cards_in(value):
    if isinstance(value, Hero | Helper):
        return {value}
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        value = list(value.items())
    return set().union(*map(cards_in, value)) if isinstance(value, tuple | list) else set()


def test_a_seat_sees_none_of_the_others_secrets(game, players):
    for seed in SEEDS[:2]:
        viewer = seed % players
        truth = play_randomly(game, players, seed, Trace()).trace.steps
        seen = play_randomly(game, players, seed, Trace(viewer)).trace.steps
        for (event, view), (_, whole) in zip(seen, truth, strict=True):
            assert view.hands[viewer] == whole.hands[viewer]
            others = [seat for seat in range(players) if seat != viewer]
            for seat in others:
                # Whatever is not a count or a yes-or-no about a face-down card is absent.
                public = {"hero_count", "helper_count", "has_king", "size", "has_laid"}
                assert {
                    name for name, value in view.hands[seat]._asdict().items() if value is not None
                } <= public
            held = cards_in([whole.hands[seat] for seat in others])
            # A card that a Mobed revives was on the table before, and all saw it there.
            on_table = cards_in(whole._replace(hands=()))
            assert not cards_in(view) & held - on_table
            assert not cards_in(getattr(event, "drawn", None)) & held
            assert not cards_in(event) & held - on_table


def test_events_give_away_no_secret_of_another_seat(game, players):
    checked = 0
    for event, _ in play_randomly(game, players, 3, Trace(viewer=0)).trace.steps:
        match type(event).__name__:
            case "HandDealt" | "HeroesReturned" | "HeroesRemoved":
                secrets = [event.heroes] if event.seat else []
            case "KingsChosen":
                secrets = event.sides[1:]
            case "HeroesDrawn":
                secrets = event.cards[1:]
            case "CardsLaid" if game == "karzar-two":
                secrets = [event.turan]
            case "CardsLaid" | "HeroesLaid":
                secrets = [card for seat, card in event.cards if seat]
            case "RolesDealt":
                secrets = [event.boss or None]
            case _:
                continue
        assert all(secret is None for secret in secrets)
        checked += len(secrets)
    assert checked
