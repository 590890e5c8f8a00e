import base64
import json
import random
import re
from pathlib import Path

import pytest

from karzar_widgets import referee
from karzar_widgets.games.karzar.cards import HelperKind
from karzar_widgets.logs.move_names import move_name
from karzar_widgets.pages.play.page import PlayPage
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.sittings import sitting
from karzar_widgets.ui.storage import Storage
from karzar_widgets.widgets.play import Play
from tests.support.play import begun, controls, make_move, markup, play_until, thumb_at, to_question
from tests.support.thumb import Thumb

GAMES = {"karzar": 4, "karzar-two": 2, "naro-sheriff": 5, "naro-box": 4}


def seated(game, humans, bot="simple"):
    return ["human"] * humans + [bot] * (GAMES[game] - humans)


def stored(page):
    return json.loads(page.shelf.storage.get("play"))


def holding(text):
    storage = Storage()
    storage.set("play", text)
    return storage


def finished(game, seed=1):
    page = begun(game, seated(game, 1, "random"), seed)
    play_until(page, random.Random(seed))
    while page.tick_ms:
        page.act("tick")
    return page


def first_question(game, seats, is_wanted):
    for seed in range(50):
        page = begun(game, seats, seed)
        if play_until(page, random.Random(seed), is_wanted):
            return page
    raise AssertionError("no game asks it")


def text_of(html):
    return re.sub("<[^>]+>", " ", html)


@pytest.mark.parametrize("humans", [0, 1, 2])
@pytest.mark.parametrize("game", GAMES)
def test_the_buttons_alone_play_a_game_whose_log_the_referee_accepts(game, humans):
    page, chance = begun(game, seated(game, humans), seed=987654321), random.Random(1)
    while page.table.mode != "end":
        assert "987654321" not in page.route + markup(page)
        page.act(*chance.choice(controls(page, "move", "hold", "uncover", "next") or [("tick",)]))
    download = re.search('href="data:application/json;base64,([^"]+)"', markup(page))[1]
    result = referee(json.loads(base64.b64decode(download)))
    assert result["finished"]
    assert result == page.table.sitting.result()


def test_one_tap_starts_a_game_and_the_same_link_then_opens_it():
    storage = Storage()
    thumb = Thumb("/play", storage)
    start = thumb.aim("start")
    text = thumb.send(**start).storage.get("play")
    assert thumb.send(**start).storage.get("play") == text
    assert not open_route("/play", storage).in_setup


def test_the_set_up_reaches_the_game_and_survives_in_its_link():
    page = open_route("/play")
    for action in ("game naro-sheriff", "players 6", "bots expert", "seat 3 human", "ruling target none"):
        page.act(*action.split())
    assert open_route(page.route).setup == page.setup
    page.act("name", 1, "<i>x</i>")
    page.act("start")
    assert stored(page)["seats"] == ["human", "expert", "human", "expert", "expert", "expert"]
    assert stored(page)["rulings"]["target"] is None
    to_question(page)
    assert "&lt;i&gt;x" in markup(page)
    assert "<i>x" not in markup(page)


@pytest.mark.parametrize(
    "route",
    ["/play?seed=4", "/play?game=chess", "/play?players=2", "/play?seats=a,b,c", "/play/x", "/play/replay"],
)
def test_a_bad_link_is_explained(route):
    assert isinstance(open_route(route), ProblemPage)


@pytest.mark.parametrize("game", GAMES)
def test_actions_that_no_control_offers_change_nothing(game):
    page = begun(game, seated(game, 1))
    to_question(page)
    thumb = thumb_at(page)
    before = thumb.html
    for action in ("move", "hold", "next", "uncover", "undo", "again", "tick", "game", "name", "pace"):
        for value in (None, "", "junk"):
            assert thumb.send(action=action, value=value).html == before


@pytest.mark.parametrize("game", GAMES)
def test_the_same_tap_twice_makes_one_move(game):
    thumb, chance = thumb_at(begun(game, seated(game, 1))), random.Random(0)
    while to_question(page := thumb.page):
        if not thumb.refresh().controls("move"):
            thumb.tap("hold")
        tap = thumb.aim("move", chance.choice(thumb.controls("move")).value)
        before = stored(page)
        thumb.send(**tap)
        to_question(page)
        after = stored(page)
        thumb.refresh().send(**tap)
        assert stored(page) == after != before


def test_a_stale_tab_catches_up_and_makes_no_move():
    first = begun("karzar-two")
    to_question(first)
    second = thumb_at(first).tap("hold")
    make_move(first, random.Random(0))
    after = stored(first)
    assert "ثبت نشد" in second.tap("move").notice
    assert stored(first) == after
    assert second.page.table.sitting.saved() == first.table.sitting.saved()


@pytest.mark.parametrize("humans", [1, 2])
@pytest.mark.parametrize("game", GAMES)
def test_every_move_survives_a_reload_and_can_be_taken_back(game, humans):
    page, chance = begun(game, seated(game, humans), seed=3), random.Random(3)
    for _ in range(30):
        if not to_question(page):
            break
        before = stored(page)
        make_move(page, chance)
        to_question(page)
        twin = PlayPage(holding(page.shelf.storage.get("play")))
        assert twin.table.sitting.match.view(None) == page.table.sitting.match.view(None)
        assert twin.table.sitting.waiting == page.table.sitting.waiting
        twin.act("undo")
        assert stored(twin)["moves"] == before["moves"]
        assert humans > 1 or stored(twin) == before


def test_a_link_returns_to_the_step_being_told():
    page = begun("naro-box")
    page.act("next")
    assert open_route(page.route, page.shelf.storage).table.sentence == page.table.sentence


def test_a_long_run_of_bots_advances_on_ticks_to_the_same_end(monkeypatch):
    at_once = begun("naro-box", seated("naro-box", 0))
    to_question(at_once)
    clock = iter(range(10**6))
    monkeypatch.setattr(sitting, "perf_counter", lambda: next(clock) * sitting.SLICE_SECONDS / 3)
    page = begun("naro-box", seated("naro-box", 0))
    page.act("skip")
    assert page.table.mode == "wait"
    while page.tick_ms:
        page.act("tick")
    assert stored(page) == stored(at_once)


@pytest.mark.parametrize("humans", [1, 3])
@pytest.mark.slow
def test_the_markup_names_no_hero_of_another_hand(humans):
    page, chance, checked = begun("karzar", seated("karzar", humans)), random.Random(0), 0
    while (table := page.table).mode != "end":
        may_see = table.seat if table.mode == "ask" else table.sitting.viewer
        # A hero who has since been revived or dealt again was public at the step being told.
        step = min(table.at, len(table.steps) - 1)
        if table.mode != "tell" or step == len(table.steps) - 1:
            hands = table.sitting.match.view(None).hands
            hidden = {hero.id for seat, hand in enumerate(hands) if seat != may_see for hero in hand.heroes}
            shown = {int(id) for id in re.findall(r'data-move="(?:hero|held)-(\d+)', markup(page))}
            assert not hidden & shown
            checked += bool(shown)
        page.act(*chance.choice(controls(page, "move", "hold", "uncover", "next") or [("tick",)]))
    assert checked > 20


@pytest.mark.parametrize("game", GAMES)
def test_the_cover_is_the_same_whatever_was_dealt(game):
    covers = set()
    for seed in range(4):
        page = begun(game, ["human"] * GAMES[game], seed)
        while page.table.mode != "cover":
            page.act("skip")
        covers.add((markup(page), page.table.position.removeprefix(str(len(page.table.steps)))))
    assert len(covers) == 1


def test_a_shared_narration_keeps_the_boss_secret():
    told, bosses = set(), set()
    for seed in range(6):
        page, frames = begun("naro-sheriff", ["human"] * 4, seed), []
        while page.table.mode == "tell":
            frames.append(markup(page))
            page.act("next")
        told.add(tuple(frames))
        bosses.add(page.table.sitting.match.boss)
    assert len(bosses) > 1
    assert len(told) == 1


def test_everyone_is_asked_once_for_a_helper_whoever_holds_a_mobed():
    holders = set()
    for seed in range(12):
        page = begun("karzar", ["human"] * 3, seed)
        play_until(page, random.Random(seed), lambda question: question.kind == "helper")
        hands = page.table.sitting.match.view(None).hands
        holders.add(sum(any(card.kind is HelperKind.MOBED for card in hand.helpers) for hand in hands))
        asked, public_steps = [], len(page.table.steps)
        while to_question(page) and page.table.question().kind == "helper":
            asked.append(page.table.seat)
            assert page.context == (0, f"{public_steps}.{page.table.seat}.helper")
            page.act("move", "nothing")
        assert asked == [0, 1, 2]
    assert {0, 1} <= holders


def test_after_a_mobed_is_declared_the_others_choose_again():
    def first_holds_mobed(question):
        return question.seat == 0 and any("mobed" in name for name in question.options)

    page = first_question("karzar", ["human"] * 3, first_holds_mobed)
    page.act("move", next(name for name in page.table.question().options if "mobed" in name))
    asked = []
    while to_question(page) and page.table.question().kind == "helper":
        asked.append(page.table.seat)
        page.act("move", "nothing")
    assert asked == [1, 2, 1, 2]


def test_the_coach_waits_for_the_cover_in_a_turn_that_all_may_watch():
    page = first_question("naro-box", ["human"] * 4, lambda question: question.kind == "pick")
    assert page.table.question().hand.cards is None
    page.act("coach")
    assert page.table.mode == "cover"


@pytest.mark.parametrize("game", GAMES)
def test_the_coachs_button_plays_a_whole_game(game):
    page = begun(game, seated(game, 1, "random"))
    while to_question(page):
        before = stored(page)
        page.act("coach")
        page.act(*controls(page, "move")[-1])
        assert stored(page) != before


@pytest.mark.parametrize(
    ("game", "is_wanted", "why"),
    [
        ("karzar-two", lambda q: q.kind == "remove", "باید بماند"),
        ("naro-box", lambda q: q.kind == "card" and len(q.options) == 1, "دیگر نداری"),
        ("naro-box", lambda q: q.kind == "reaim", "هدف قبلی"),
        ("naro-box", lambda q: q.kind == "aim" and len(q.options) == 2, "مُرده است"),
    ],
)
def test_a_disabled_move_says_why(game, is_wanted, why):
    page = first_question(game, seated(game, 1, "random"), is_wanted)
    disabled = re.findall(r'data-action="(?:move|hold)"[^>]* disabled>(.*?)</button>', markup(page), re.S)
    assert any(why in text_of(button) for button in disabled)


def test_an_illegal_saved_move_opens_the_game_up_to_it_and_the_rest_is_kept():
    data = stored(finished("karzar-two"))
    data["moves"][5]["2"] = data["moves"][4]["2"]
    storage = holding(text := json.dumps(data))
    page = open_route("/play", storage)
    assert len(page.table.sitting.played) == 5
    assert "مجاز نیست" in markup(page)
    assert storage.get("play") == text
    page.act("close")
    make_move(page, random.Random(0))
    assert storage.get("play-kept-1") == text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "chess"),
        ({"players": 9}, "۹"),
        ({"seed": "x"}, "عدد"),
        ({"rulings": {"tie": 1}}, "tie"),
        ({"seats": ["human", "genius"]}, "genius"),
        ({"names": ["a", ""]}, "نام"),
        ({"moves": [3]}, "شیء"),
        ({"moves": [{"turn": "hero", "7": "x"}]}, "7"),
        ({"chosen": {"1": []}}, "متن"),
        ("{", "خراب شده"),
        ("[" * 999, "خراب شده"),
    ],
)
def test_a_saved_game_that_cannot_be_read_is_reported_and_kept(change, cause):
    text = change if isinstance(change, str) else json.dumps(stored(begun("karzar-two")) | change)
    storage = holding(text)
    page = open_route("/play", storage)
    assert cause in page.explain(page.shelf.game.refusal)
    assert "باز نشد" in markup(page)
    page.act("start")
    assert storage.get("play-kept-1") == text
    assert stored(page)["game"] == "karzar"


def test_a_newer_releases_game_is_named_and_left_where_it_is():
    thumb = Thumb("/play", holding(text := '{"format": 3, "new": 1}'))
    assert "تازه‌تری" in thumb.html and base64.b64encode(text.encode()).decode() in thumb.html
    assert not thumb.tap("start").reloaded().page.in_setup
    assert thumb.storage.get("play") == text


def test_a_reload_keeps_the_pace():
    thumb = thumb_at(begun("karzar")).tap("menu").tap("pace", "fast").tap("close")
    assert thumb.reloaded().page.pace == "fast"


def test_the_open_chart_is_in_the_link_of_the_game_and_of_its_replay():
    thumb = thumb_at(finished("karzar-two"))
    assert thumb.tap("chart", "parts").reloaded().page.chart == "parts"
    assert thumb.open("/play/replay?step=end").tap("chart", "parts").reloaded().page.chart == "parts"


def test_the_set_up_refuses_one_name_twice_however_it_is_typed():
    thumb = Thumb("/play").tap("seat", 2, "human").type("name-1", "علی‌رضا").type("name-2", "علي رضا ")
    assert "دو بار" in thumb.tap("start").notice and thumb.page.in_setup
    assert stored(thumb.type("name-2", "علی").tap("start").page)["names"][:2] == ["علی‌رضا", "علی"]


def test_an_unnamed_seat_gives_up_its_name_to_whoever_types_it():
    names = stored(Thumb("/play").type("name-1", "سارا").tap("start").page)["names"]
    assert names[:3] == ["سارا", "امید", "نیما"]


def test_equal_names_from_python_or_a_saved_game_are_numbered_on_the_screen():
    play = Play("karzar-two", seats=["human"] * 2, names=["علی", "علي"], seed=1)
    saved = json.dumps(stored(play._page))
    assert "علی ۱" in Thumb("/play", holding(saved)).html
    assert (play._page.table.sitting.names, play.log["names"]) == (("علی ۱", "علي ۲"), ["علی", "علي"])


def test_a_browser_that_stores_nothing_is_named():
    page = begun("karzar")
    assert "ذخیره نمی‌کند" not in markup(page)
    page.shelf.storage.works = False
    assert "ذخیره نمی‌کند" in markup(page)


def test_the_replay_shows_every_hand_but_only_after_the_end():
    page = begun("naro-box")
    assert isinstance(open_route("/play/replay", page.shelf.storage), ProblemPage)
    play_until(page, random.Random(0))
    replay = open_route("/play/replay?step=1", page.shelf.storage)
    assert all(hand.cards for hand in replay.current.view.hands)
    assert "بازپخش، دانای کل" in markup(replay)
    assert replay.story.result == page.table.sitting.result()


@pytest.mark.parametrize("game", GAMES)
def test_turning_points_are_real_moves_whose_alternative_changes_the_lead(game):
    page = finished(game)
    review, sitting = page.table.review, page.table.sitting
    assert 1 <= len(review.points()) == markup(page).count("data-turning-point") <= 3
    for point in review.points():
        assert point.swing
        assert any(
            (played.step - 1, played.turn.moves.get(0)) == (point.step, move_name(point.move))
            for played in sitting.played
        )
    # Imagining the move that was really made must give the real game.
    running = sitting.match.view(None).scores.running
    for at, seat in review.decisions:
        assert review.imagine(at, seat, sitting.match.moves[at][seat], None) == running


@pytest.mark.parametrize("game", ["karzar-two", "naro-sheriff", "naro-box"])
def test_a_move_whose_worth_shows_late_is_judged_by_the_end_of_the_game(game):
    table = finished(game).table
    own, *rivals = table.sitting.match.view(None).scores.totals
    assert {point.real for point in table.review.points()} == {(own, max(rivals))}


def test_a_good_pick_is_compared_with_the_next_best_and_not_with_the_worst():
    page = begun("naro-sheriff", seed=5)
    while to_question(page):
        page.act("move", move_name(page.table.advice()[1].move))
    review, sitting = page.table.review, page.table.sitting
    while not review.is_done:
        review.work()
    (point,) = [point for point in review.points() if point.kind == "pick"]
    at = next(at for at, played in enumerate(sitting.played) if played.step - 1 == point.step)
    offered = sitting.replayed(sitting.match.moves[:at]).turn.options[0]
    values = sorted({card.value for card in offered}, reverse=True)
    assert len(values) > 2
    assert [point.move.value, point.alternative.value] == values[:2]


def test_a_short_sheriff_game_offers_the_long_one_once():
    page = finished("naro-sheriff")
    (longer,) = [control for control in controls(page, "again") if control[1].endswith("long")]
    page.act(*longer)
    assert stored(page)["rulings"]["target"] is None
    play_until(page, random.Random(0))
    assert len(controls(page, "again")) == 1


def test_a_question_offers_no_card_that_the_hand_has_run_out_of():
    page = begun("naro-box", ["human"] + ["random"] * 7)
    assert play_until(page, random.Random(0), lambda ask: ask.kind == "card" and len(ask.options) == 1)
    assert page.table.question().words("say").startswith("فقط")


def test_the_widget_offers_its_log_and_result_as_they_change():
    play, results = Play("naro-sheriff", names=["الف", "ب", "پ", "ت"], seed=5), []
    play.observe(lambda change: results.append(change["new"]), "result")
    while not play.result["finished"]:
        thumb = Thumb.on(play)
        thumb.tap(thumb.controls("move", "skip")[0].action)
    assert results[-1] == referee(play.log)
    assert play.log["names"] == ["الف", "ب", "پ", "ت"]
    assert Play().log == {}
    play._receive(play, {"id": "2", "route": "/play/replay"}, [])
    assert "دانای کل" in play._frame["html"]
    play._receive(play, {"id": "3", "route": "/play"}, [])
    assert 'data-mode="tell"' in play._frame["html"] or 'data-mode="end"' in play._frame["html"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "karzr"}, "karzar"),
        ({"players": 4, "seats": ["human"] * 3}, "۳ خانه"),
        ({"seats": "human"}, "فهرست"),
        ({"seats": ["human", "expret", "simple"]}, "expert"),
        ({"seed": -1}, "seed"),
        ({"names": ["a", "b", 3]}, "نام"),
    ],
)
def test_the_widget_names_a_bad_argument(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Play(**arguments)


@pytest.mark.parametrize("game", GAMES)
def test_the_menu_leads_to_a_new_set_up_and_back_to_the_same_game(game):
    page = first_question(game, seated(game, 2), lambda question: question.view.scores.running)
    before = stored(page)
    page.act("menu")
    assert 'data-action="new-game"' in markup(page)
    page.act("new-game")
    page = open_route(page.route, page.shelf.storage)
    assert list(page.setup.seats) == before["seats"]
    page.act("resume")
    assert (page.route, page.table.mode, stored(page)) == ("/play", "cover", before)


def test_the_documented_saved_game_still_opens():
    text = (Path(__file__).parents[2] / "docs/saved-game.md").read_text(encoding="utf-8")
    page = PlayPage(holding(re.search("```json(.*?)```", text, re.S)[1]))
    assert page.table.sitting.is_whole
    assert page.table.sitting.waiting == [1]
