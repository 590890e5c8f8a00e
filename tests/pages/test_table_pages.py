import json
import random
import re
import secrets
import sqlite3
import time
from base64 import b64decode
from contextlib import closing
from html import unescape

import pytest

from karzar_widgets import Play, referee
from karzar_widgets.games.karzar.cards import Helper, HelperKind
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.pages.room.key import keep_key, stored_key
from karzar_widgets.pages.room.table import page as table_page
from karzar_widgets.rooms import room as rooms
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.rooms.moves import StoredMoves
from karzar_widgets.rooms.room import Room
from karzar_widgets.rooms.table import Table
from karzar_widgets.sittings import hosting, shared, sitting
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import StorageWithDeck
from tests.support.tables import Phone, catch_up, lobby, play_on, started
from tests.support.thumb import Thumb

GAMES = ("karzar", "karzar-two", "naro-sheriff", "naro-box")


@pytest.fixture(autouse=True)
def serving(monkeypatch, tmp_path):
    """The bots finish within one tap, however busy the machine is."""
    monkeypatch.setenv("KARZAR_SERVE", "1")
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("KARZAR_JOIN_URL", raising=False)
    monkeypatch.setattr(shared, "SLICE_SECONDS", 60)


@pytest.fixture
def wait(monkeypatch):
    """Moves both clocks on."""
    passed, now, since = [0], time.time, time.monotonic
    monkeypatch.setattr(time, "time", lambda: now() + passed[0])
    monkeypatch.setattr(time, "monotonic", lambda: since() + passed[0])
    return lambda seconds: passed.__setitem__(0, passed[0] + seconds)


def first(controls):
    return controls[0]


def last(controls):
    return controls[-1]


def table_of(phone):
    return Table(Room(shared_database(), phone.data("room")))


def stored(phone):
    table = table_of(phone)
    return StoredMoves(table, table.game().id)


def log_of(phone):
    return json.loads(b64decode(re.search(r'href="data:application/json;base64,([^"]*)"', phone.html)[1]))


def test_guests_take_the_bots_seats_and_then_watch():
    host, guest = lobby("karzar-two", 2)
    assert host.data("joined") == "2" and host.offers("start") and not guest.offers("start")
    assert host.data("link").endswith(f"#/room/{host.data('room')}") and host.route == guest.route
    late = Phone("/room").type("code", host.data("room")).tick()
    assert guest.reloaded().offers("name") and not late.offers("name") and not late.offers("sit")
    assert host.look().data("joined") == "3"
    host.tap("start")
    catch_up([host, guest, late])
    assert [phone.mode for phone in (host, guest, late)] == ["ask", "ask", "wait"]


def test_one_who_comes_after_the_start_watches_though_bots_hold_seats():
    (host,) = started("naro-box", 1)
    late = Phone(host.route)
    assert late.mode == "wait" and not late.offers("move") and "دست تو" not in late.html


def test_the_set_up_reaches_the_table():
    host = Phone("/play?game=naro-sheriff&seats=expert,human,human,expert&target=none")
    host.type("name-3", 3, "آرش").tap("open-table")
    Phone(host.route)
    host.look().tap("start")
    dealt = table_of(host).game().dealt
    assert dealt.seats == ("expert", "human", "human", "expert") and dealt.names[2] == "آرش"
    assert dealt.rulings["target"] is None


def test_the_hosts_deck_is_dealt_to_everyone():
    ours = stand_in_deck()
    hero = next(hero for hero in ours.two_player if not hero.champion and hero.side == "turan")
    renamed = hero._replace(name="پهلوان‌من")
    deck = Deck.of(
        each._replace(card=renamed) if getattr(each.card, "name", "") == hero.name else each
        for each in ours.entries
    )
    host = Phone("/play?game=karzar-two", StorageWithDeck(deck)).tap("open-table")
    guest = Phone(host.route)
    host.look().tap("start")
    catch_up([guest])
    assert "پهلوان‌من" in guest.html


def test_a_second_tap_opens_no_second_table_and_the_door_lists_it():
    host, guest = lobby("karzar", 2)
    code = host.data("room")
    assert host.open("/play?game=karzar").tap("open-table").data("room") == code
    assert all(f'href="#/room/{code}"' in phone.open("/room").html for phone in (host, guest))
    assert code not in Phone("/room").html


def test_seats_change_in_the_lobby():
    host, second, third, fourth = lobby("karzar", 4, players=4)
    fourth.type("name", "آرش")
    second.tap("unseat")
    host.look().tap("players", 3)
    assert not second.look().offers("sit") and 'value="آرش"' in fourth.look().html
    host.tap("unseat", host.offers("unseat")[2])
    assert third.look().offers("sit") and not third.reloaded().offers("name")
    host.tap("unseat")
    second.look().tap("sit")
    host.look().tap("start")
    catch_up(everyone := [host, second, third, fourth])
    assert [phone.mode for phone in everyone] == ["wait", "ask", "wait", "ask"]


def test_a_name_stays_text_and_two_alike_are_told_apart():
    phones = lobby("naro-box", 3)
    for phone in phones[1:]:
        phone.type("name", '<i>"x\u202e\n')
    phones[0].look().tap("start")
    play_on(phones, random.Random(1).choice, 6)
    phones[0].tap("menu")
    frames = [frame["html"] for phone in phones for frame in phone.heard]
    assert not any('<i>"x' in html or "\u202e" in html for html in frames)
    assert all(f"&lt;i&gt;&#34;x {nth}" in phones[0].html for nth in "۱۲")


@pytest.mark.parametrize(
    "game", [pytest.param(game, marks=pytest.mark.slow) if game != "karzar-two" else game for game in GAMES]
)
def test_a_game_is_played_to_its_end_through_reloads_and_then_again(game):
    phones, chance = started(game, 3), random.Random(3)
    for _ in range(3):
        phones[0].move(chance.choice)
        phones = [phone.reloaded() for phone in phones]
        catch_up(phones)
        play_on(phones, chance.choice, 2)
    play_on(phones, chance.choice)
    host, guest, other = phones
    assert log_of(host) == log_of(guest) == log_of(other)
    assert referee(log_of(host)) == host.page.shown.shown.shared.sitting.result()
    seed = str(table_of(host).game().dealt.seed)
    assert not any(seed in json.dumps(frame) for phone in phones for frame in phone.heard)
    assert "data-figure" in other.html and not guest.offers("again")

    guest.open(f"/room/{host.data('room')}/replay?step=end")
    assert guest.offers("back") and guest.reloaded().route == guest.route
    host.double_tap("again", "same")
    assert [phone.look().mode for phone in phones] == ["tell"] * 3
    assert len(table_of(host).games()) == 2 and str(table_of(host).game().dealt.seed) != seed


def test_the_replay_waits_for_the_end():
    host, guest = started("karzar-two", 2)
    for page in ("replay", "report"):
        assert guest.open(f"{host.route}/{page}").route == host.route and guest.mode == "ask"


def test_a_move_counts_once_from_two_taps_or_two_tabs():
    host, guest = started("naro-box", 2)
    other_tab = host.reloaded()
    host.double_tap("move", "bang")
    assert host.mode == "wait" and not host.notice
    assert "ثبت نشد" in other_tab.tap("move", "click").notice
    assert stored(host).answers(0) == {0: "bang"}
    guest.tap("move", "click")
    assert stored(host).turns()[0].moves[0] == "bang" and not stored(host).answer(0, 2, "bang")


def test_a_move_that_the_file_refuses_can_be_made_again(tmp_path):
    host, _ = started("naro-box", 2)
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "قفل" in host.tap("move", "bang").notice and host.mode == "ask"
    assert host.tap("move", "bang").mode == "wait"


def test_another_phone_plays_the_bots_if_the_last_movers_tab_dies(wait):
    host, guest = started("naro-box", 2)
    host.tap("move", "bang")
    assert stored(host).answer(0, 1, "click")
    assert host.look().mode == "wait"
    wait(table_page.TAKE_OVER_SECONDS + 0.1)
    assert host.look().mode == guest.look().mode == "ask"


def test_bots_that_take_many_slices_come_to_the_same_turns_and_wake_nobody_meanwhile(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", lambda _: 5)
    at_once, slowly = started("naro-box", 2), started("naro-box", 2)
    play_on(at_once, first, 1)
    clock = iter(range(10**6))
    for module in (shared, sitting):
        monkeypatch.setattr(module, "perf_counter", lambda: next(clock))
        monkeypatch.setattr(module, "SLICE_SECONDS", 1.5)
    host, guest = slowly
    host.move(first)
    guest.move(first)
    heard, looks = len(host.heard), 0
    while guest.mode == "wait":
        assert len(host.look().heard) == heard
        looks += bool(guest.look())
    assert looks > 1 and stored(host).turns() == stored(at_once[0]).turns()


def test_the_coach_is_the_hosts_to_allow():
    host, guest = started("karzar", 2)
    assert not guest.offers("coach") and not guest.tap("menu").offers("allow-coach")
    host.tap("menu").tap("allow-coach", True)
    guest.send(action="close").tap("coach")
    assert "پیشنهاد مربی" in guest.html
    host.tap("allow-coach", False)
    assert "پیشنهاد مربی" not in guest.look().html and not guest.offers("coach")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("gone", [0, 1], ids=["the host", "a guest"])
def test_a_bot_plays_for_someone_absent_until_they_return(wait, game, gone):
    phones = started(game, 2, **({"target": "none"} if game == "naro-sheriff" else {}))
    absent, stayer = phones[gone], phones[1 - gone]
    stayer.move(first)
    assert stayer.mode == "wait" and not stayer.offers("stand-in")
    wait(rooms.ABSENT_AFTER_SECONDS + 1)
    stayer.look().tap("stand-in")
    play_on([stayer], first, 3)
    table = table_of(stayer)
    assert len(stored(stayer).turns()) > 3
    assert {move.seat for move in shared.own_moves(table, table.game(), kit_of(game).customs)} == {1 - gone}
    catch_up([absent])
    assert not table.sitters(table.game())[gone].is_stood_in
    turns = len(stored(stayer).turns())
    play_on([stayer], first, 6)
    assert stayer.mode == "wait" and len(stored(stayer).turns()) < turns + 6


def test_a_phone_reviews_only_the_moves_that_its_own_player_made():
    host, guest = phones = started("karzar-two", 2)
    play_on(phones, first, 2)
    host.tap("menu").tap("stand-in", 2, True).send(action="close")
    play_on([host], first)
    catch_up([guest])
    assert guest.page.shown.shown.table.review.decisions == [(0, 1), (1, 1)]


def test_someone_present_takes_their_seat_back_from_the_bot():
    host, guest = started("karzar-two", 2)
    assert not guest.tap("menu").offers("stand-in")
    host.tap("menu").tap("stand-in", 2, True).send(action="close")
    guest.send(action="close").tap("stand-in", 2, False)
    host.look().move(first)
    assert host.mode == "wait" and guest.look().mode == "ask"


def test_a_new_game_brings_everyone_to_the_lobby_where_a_watcher_may_sit():
    host, guest = started("naro-box", 2)
    late = Phone(host.route)
    host.tap("menu").tap("open", "abandon").tap("new-game")
    late.look().tap("sit")
    assert guest.look().offers("name")
    host.look().tap("start")
    catch_up([late])
    assert late.mode == "ask"


def test_a_deleted_table_says_so_to_everyone():
    host, guest = lobby("karzar", 2)
    host.tap("open", "delete").tap("delete")
    assert "میز بسته شد" in host.html and "میز بسته شد" in guest.look().html


def test_without_a_server_the_set_up_is_kept(monkeypatch):
    monkeypatch.delenv("KARZAR_SERVE")
    for thumb in (Thumb("/play"), Thumb.on(Play())):
        thumb.tap("game", "naro-box").tap("open-table")
        assert "karzar serve" in thumb.html and "دست‌به‌دست" in thumb.html
        thumb.open(unescape(re.search(r'href="#([^"]*)" data-action="return"', thumb.html)[1]))
        assert thumb.page.setup.game == "naro-box"


def overheard(monkeypatch, game, play):
    """Every frame that the second phone and a watcher get, at a table whose code and seed are fixed."""
    monkeypatch.setattr(secrets, "randbits", lambda _: 11)
    monkeypatch.setattr(secrets, "choice", lambda digits: digits[0])
    keys = iter("abc")
    monkeypatch.setattr(secrets, "token_hex", lambda size: next(keys) * 2 * size)
    owner, other = started(game, 2)
    watcher = Phone(owner.route)
    play(owner, other, watcher)
    table_of(owner).room.delete(stored_key(owner.storage))
    # Or the next table's game would have another number, which is in the context.
    shared_database().rows("DELETE FROM sqlite_sequence")
    return owner.heard, json.dumps([other.heard, watcher.heard])


def listen(*phones):
    """Through every told step."""
    for phone in phones:
        while phone.look().mode == "tell":
            phone.tap("next")
        for dialog in phone.offers("menu"):
            phone.send(action="menu", value=dialog).send(action="close")


@pytest.mark.parametrize(
    ("game", "secret_turns"), [("karzar", 2), ("karzar-two", 1), ("naro-box", 1), ("naro-sheriff", 0)]
)
@pytest.mark.parametrize("is_last", [False, True], ids=["chooses first", "chooses last"])
def test_a_seats_secret_moves_change_no_byte_that_the_others_receive(
    monkeypatch, game, secret_turns, is_last
):
    def playing(pick):
        def play(owner, other, watcher):
            for _ in range(secret_turns):
                for phone in (other, owner) if is_last else (owner, other):
                    phone.move(pick if phone is owner else first)
                    listen(owner, other, watcher)
            owner.move(pick)
            listen(other, watcher)

        return play

    (own, one), (changed, two) = (overheard(monkeypatch, game, playing(pick)) for pick in (first, last))
    assert own != changed and one == two


def test_who_holds_a_mobed_changes_no_byte_that_the_others_receive(monkeypatch):
    deal, kinds = KarzarDealer._deal, set()

    def dealing(kind):
        def rigged(self):
            is_dealt = deal(self)
            for seat, hand in enumerate(self.helpers):
                hand[:] = [
                    Helper(HelperKind.ZAL if seat else kind, id=900 + 10 * seat + at)
                    for at in range(len(hand))
                ]
            return is_dealt

        monkeypatch.setattr(KarzarDealer, "_deal", rigged)

    def play(owner, other, watcher):
        for _ in range(6):
            for phone in (owner, other):
                # The last helper on offer is «هیچ», and the heroes are the same in both games.
                phone.move(last)
                listen(owner, other, watcher)
        kinds.add(tuple(turn.kind for turn in stored(owner).turns()))

    heard = []
    for kind in (HelperKind.MOBED, HelperKind.DRAGON):
        dealing(kind)
        heard.append(overheard(monkeypatch, "karzar", play)[1])
    assert {"mobed" in turns for turns in kinds} == {True, False} and heard[0] == heard[1]


def test_a_class_seats_its_members_at_tables_that_go_with_it(monkeypatch):
    monkeypatch.setattr(rooms, "MOST_ROOMS_A_TEACHER", 2)
    room = Room.open(shared_database(), "teacher", "/lessons/bluff")
    browsers = [Storage() for _ in range(6)]
    members = [room.join(keep_key(browser)) for browser in browsers]
    plan = hosting.plan_of(Setup.checked("naro-box", 4))
    for at in range(0, 6, 2):
        table = Table.open_in(room, "teacher", plan, members[at : at + 2])
        hosting.start(table, table.game())
    Room.open(shared_database(), "teacher", "/lessons/guns")
    assert Table.count_in(room) == 3 and len(rooms.rooms_of(shared_database(), "teacher")) == 2
    assert Table.of_pupil(room, "teacher") is None
    assert Table.of_pupil(room, stored_key(browsers[5])).room.code == table.room.code

    stamp = room.stamp()
    assert StoredMoves(table, table.game().id).answer(0, 0, "bang")
    assert room.stamp() != stamp
    room.delete("teacher")
    assert not any(
        shared_database().rows(f"SELECT * FROM {each}") for each in ("games", "seats", "answers", "turns")
    )


def test_a_shared_screen_keeps_up_with_players_who_skip():
    *players, screen = lobby("naro-box", 3)
    screen.tap("unseat")
    players[0].look().tap("start")
    catch_up(players)
    table, ends = screen.look().page.shown.shown.table, []
    for _ in range(3):
        ends.append(len(table.steps))
        play_on(players, lambda moves: moves[0], questions=1)
        screen.look()
    assert screen.mode == "tell" and ends[1] <= table.at <= ends[2]
