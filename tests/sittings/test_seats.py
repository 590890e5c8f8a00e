"""What a sitting gives one seat may be sent to that seat's own phone, with no screen in between."""

import random

import pytest

from karzar_widgets.games.karzar.cards import HelperKind
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.sittings.sitting import ONLOOKER, Sitting

PEOPLE = {"karzar": 3, "karzar-two": 2, "naro-sheriff": 4, "naro-box": 4}


def seated(game, seed):
    return Sitting(Setup.checked(game, seats=["human"] * PEOPLE[game]).dealt(seed), kit_of(game).customs)


def answer_all(sitting, choose):
    """The last seat answers first, as nobody on one shared device does."""
    for seat in reversed(sitting.waiting):
        assert sitting.choose(seat, choose(list(sitting.asking(seat).options)))
    while sitting.is_busy:
        sitting.advance()


@pytest.mark.parametrize("game", PEOPLE)
def test_a_seat_is_shown_its_own_hand_and_of_the_others_only_what_an_onlooker_is(game):
    sitting, chance, secrets = seated(game, 2), random.Random(2), 0
    for _ in range(8):
        true, public = (sitting.match.view(viewer).hands for viewer in (None, ONLOOKER))
        for seat in sitting.waiting:
            allowed = [(true if other == seat else public)[other] for other in sitting.humans]
            assert list(sitting.asking(seat).view.hands) == allowed
            assert sitting.asking(seat, in_public=True).view.hands == public
            for told, seen in zip(sitting.steps_for(seat), sitting.steps_for(ONLOOKER), strict=True):
                pairs = enumerate(zip(told.view.hands, seen.view.hands, strict=True))
                assert {other for other, (one, two) in pairs if one != two} <= {seat}
            secrets += true[seat] != public[seat]
        answer_all(sitting, chance.choice)
    assert secrets >= 8


def test_nobody_can_tell_from_being_asked_whether_another_holds_a_mobed():
    holders, heard = set(), set()
    for seed in range(12):
        sitting, asked = seated("karzar", seed), []
        for _ in range(5):
            asked.append(tuple((seat, sitting.asking(seat).kind) for seat in sitting.waiting))
            answer_all(sitting, lambda names: "nothing" if "nothing" in names else names[0])
        hands = sitting.match.view(None).hands
        holders.add(any(card.kind is HelperKind.MOBED for hand in hands for card in hand.helpers))
        heard.add(tuple(asked))
    (asked,) = heard
    assert holders == {True, False}
    assert ((0, "helper"), (1, "helper"), (2, "helper")) in asked


def test_every_card_is_shown_only_after_the_end():
    with pytest.raises(Refusal, match="no_finished_game"):
        seated("naro-box", 1).steps_for(None)
