import pytest

from karzar_widgets.bots.catalog import BOTS
from karzar_widgets.bots.expert.karzar_reading import unseen_helpers, unseen_heroes
from karzar_widgets.bots.simulation import Plan
from karzar_widgets.games.karzar import dealer
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.deck import PLAYER_COUNTS
from karzar_widgets.games.karzar_two.dealer import KarzarTwo
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.deck_file import load_deck
from karzar_widgets.logs.deck_table import faults
from karzar_widgets.logs.judge import judge
from tests.support.decks import deck, odd_deck, rows

ACCEPTED = [
    (seed, players)
    for seed in range(60)
    for players in PLAYER_COUNTS
    if players not in faults(odd_deck(seed))
]


def test_the_odd_decks_reach_every_player_count_and_every_refusal():
    assert {players for _, players in ACCEPTED} == set(PLAYER_COUNTS)
    assert {refusal.code for seed in range(60) for refusal in faults(odd_deck(seed)).values()} == {
        "deck_few_heroes", "deck_few_of_a_side", "deck_few_helpers", "deck_rarely_deals", "deck_army_size",
    }  # fmt: skip


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.slow
def test_an_accepted_deck_finishes_its_game_and_the_referee_agrees(bot):
    for nth, (seed, players) in enumerate(ACCEPTED):
        if bot == "expert" and players > 2 and nth % 3:
            continue
        game, seats = "karzar-two" if players == 2 else "karzar", (bot, *["random"] * (players - 1))
        rulings = {"witch": "next_hero", "tie": "all_equal"} if players > 2 and seed % 2 else {}
        outcome = Plan(game, seats, seed, rulings, keep_logs=True, deck=odd_deck(seed)).play(1)
        result = judge(outcome.log).result
        assert result["finished"]
        assert tuple(result["scores"]["running"][-1]) == outcome.scores


@pytest.mark.parametrize(
    ("rules", "players", "a_side", "code"),
    [
        (KarzarDealer, 8, 24, "deck_few_heroes"),
        (KarzarDealer, 4, 14, "deck_few_heroes"),
        (KarzarTwo, 2, 20, "deck_army_size"),
    ],
)
def test_a_deck_is_refused_just_below_what_the_deal_needs(rules, players, a_side, code):
    with pytest.raises(Refusal, match=code):
        rules(players, 0, deck=deck(a_side))
    assert rules(players, 0, deck=deck(a_side + 1)).turn


def test_a_deck_whose_mornings_would_seldom_pair_is_refused():
    table = rows()
    assert faults(load_deck([*table[:37], *table[61:]]))[5].code == "deck_rarely_deals"


def test_the_redeals_are_bounded(monkeypatch):
    monkeypatch.setattr(dealer.KarzarDealer, "_deal", lambda self: False)
    with pytest.raises(Refusal, match="deck_never_dealt"):
        KarzarDealer(3, 0)


def test_the_expert_counts_the_cards_of_this_player_count():
    own = load_deck([*rows(), ["side", "name", "power", "players"], ["iran", "نو", 7, "4+"]])
    match = KarzarDealer(3, 1, deck=own)
    view, cards = match.view(0), own.cards(3)
    assert set(unseen_heroes(view, 0, cards)) == {*match.camp, *match.heroes[1], *match.heroes[2]}
    assert set(unseen_helpers(view, 0, cards)) == {*match.undealt, *match.helpers[1], *match.helpers[2]}
    assert (len(cards.heroes), len(own.cards(4).heroes)) == (60, 61)
