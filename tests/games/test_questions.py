"""What a match tells of who is asked gives no secret away, and its registry and tables are whole."""

import pytest

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import PRIORITY, HelperKind, PlayedHelper
from karzar_widgets.games.karzar.deck import stand_in_helpers
from karzar_widgets.games.karzar.ladder import EFFECTS
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Trace
from tests.support.games import TABLES


def questions(match):
    """Yields each question, and then answers it at random."""
    chance = Stream("answers", match.seed)
    while question := match.question:
        answers = {seat: chance.pick(options) for seat, options in question.options.items()}
        yield question, answers
        match.answer(answers)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_answers_play_the_same_game_as_the_turns_that_they_settle(game, players):
    asked, dealt = (GAMES[game](players, 2, trace=Trace()) for _ in range(2))
    assert list(questions(asked))
    for moves in asked.moves:
        dealt.play(moves)
    assert (dealt.turn, dealt.trace.steps) == (None, asked.trace.steps)


def test_everyone_is_asked_for_a_helper_whoever_holds_a_mobed():
    holders, declarations = set(), 0
    for seed in range(6):
        match, declared = GAMES["karzar"](3, seed), set()
        for question, answers in questions(match):
            assert question.kind != "mobed"
            if question.kind == "helper":
                assert set(question.options) == set(match.seats) - declared
                holders.add(len(match.turn.options) if match.turn.kind == "mobed" else 0)
                for seat, options in question.options.items():
                    assert options == [move for own in match.turns_for(seat).values() for move in own if move]
            declared = {seat for seat, move in answers.items() if isinstance(move, PlayedHelper)}
            declarations += len(declared)
    assert holders >= {0, 1, 2}
    assert declarations


def test_if_nobody_declares_the_answers_stand_and_if_someone_does_the_others_choose_again():
    def at_a_mobed():
        match = GAMES["karzar"](3, 0)
        question = next(question for question, _ in questions(match) if match.turn.kind == "mobed")
        return match, {seat: options[-1] for seat, options in question.options.items()}

    match, helpers = at_a_mobed()
    match.answer(helpers)
    assert (match.moves[-1], match.question.kind) == (helpers, "hero")

    match, helpers = at_a_mobed()
    holder = next(iter(match.turn.options))
    with pytest.raises(Refusal, match="illegal_move"):
        match.answer({holder: None})
    match.answer(helpers | {holder: match.question.options[holder][0]})
    assert (match.question.kind, set(match.question.options)) == ("helper", set(match.seats) - {holder})


def test_every_helper_has_a_rung_and_an_effect():
    assert set(EFFECTS) == set(PRIORITY) == set(HelperKind) - {HelperKind.NOTHING}


def test_the_base_deck_does_not_follow_the_ladder(monkeypatch):
    released = stand_in_helpers()
    monkeypatch.setitem(PRIORITY, "a new card", 7)
    assert stand_in_helpers() == released
    assert sum(entry.at(5) for entry in released) == 24
