import multiprocessing
import sqlite3
import time
from contextlib import closing, contextmanager
from fractions import Fraction

import pytest

from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.duel import Duel, Role
from karzar_widgets.rooms import room as rooms
from karzar_widgets.rooms.database import VERSION, Database, shared_database
from karzar_widgets.rooms.expiry import erase_expired
from karzar_widgets.rooms.pairs import Pairs, rate, role_of
from karzar_widgets.rooms.poll import Poll
from karzar_widgets.rooms.pool import MOST_TRIALS, Pool
from karzar_widgets.rooms.room import Room
from tests.support.servers import karzar_serve

TEACHER = "the-teachers-secret"
DUEL = Duel(n=2, b=1, prize=1, wound=2)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "rooms.sqlite3"


@pytest.fixture
def room(path):
    return Room.open(Database(path), TEACHER, "/lessons/guns")


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""
    now = [time.time()]
    monkeypatch.setattr(rooms.time, "time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


@contextmanager
def refused(code):
    with pytest.raises(Refusal, match=code) as caught:
        yield
    assert explain(caught.value)


def test_rooms_need_karzar_serve(monkeypatch, tmp_path):
    monkeypatch.delenv("KARZAR_SERVE", raising=False)
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))
    with refused("rooms_need_serve"):
        shared_database()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("script", "code"),
    [
        (f"CREATE TABLE later (x); PRAGMA user_version = {VERSION + 1}", "rooms_newer"),
        ("CREATE TABLE recipes (x)", "rooms_damaged"),
        (None, "rooms_damaged"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_kept(tmp_path, script, code):
    path = tmp_path / "rooms.sqlite3"
    if script:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    else:
        path.write_bytes(b"not a database " * 500)
    before = path.read_bytes()
    with refused(code):
        Database(path)
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with refused("rooms_unwritable"):
        Database(tmp_path / "file" / "rooms.sqlite3")


def test_no_key_is_kept_in_the_file(room, path):
    room.join("a-students-secret")
    kept = b"".join(file.read_bytes() for file in path.parent.iterdir())
    assert room.code.encode() in kept
    assert b"secret" not in kept


def test_only_the_teacher_drives(room):
    poll, pairs = Poll(room, 0), Pairs(room, DUEL)
    drives = (lambda key: room.go_to(key, 3), poll.reveal, poll.ask_again, pairs.pair_off, pairs.hurry)
    before = room.stamp()
    for drive in (*drives, room.delete):
        for key in (room.code, "", "student"):
            with refused("not_the_teacher"):
                drive(key)
    assert room.stamp() == before


def test_a_browser_counts_once(room):
    member = room.join("one")
    assert room.join("one") == member
    assert room.rejoin(room.join("a second tab"), "one") == member
    assert room.rejoin(member, "the key that won") == member
    assert room.members() == [member]


def test_a_second_click_opens_no_second_room(room):
    assert Room.open(room.database, TEACHER, room.lesson).code == room.code
    room.join("one")
    assert Room.open(room.database, TEACHER, room.lesson).code != room.code


def test_an_expired_room_is_gone_with_all_that_it_held(wait, room):
    Pool(room).add(room.join("one"), 0, [1])
    wait(rooms.LIFETIME_HOURS * 3600 - 60)
    assert Room(room.database, room.code).members()
    wait(120)
    with refused("no_such_room"):
        Room(room.database, room.code)
    with refused("room_gone"):
        room.stamp()
    rooms.sweep(room.database)
    assert room.database.value("SELECT count(*) FROM deals") == 0


@pytest.mark.slow
def test_the_server_erases_expired_rooms_unasked(room, path):
    kept = Room.open(room.database, TEACHER, "/lessons/bluff")
    room.database.rows("UPDATE rooms SET expires = 0 WHERE id = ?", room.id)
    with karzar_serve(data_dir=path.parent):
        for _ in range(600):
            if (left := room.database.rows("SELECT code FROM rooms")) == [(kept.code,)]:
                break
            time.sleep(0.1)
    assert left == [(kept.code,)]


def test_erasing_makes_no_file_and_leaves_a_damaged_one(monkeypatch, tmp_path):
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))
    erase_expired()
    assert not list(tmp_path.iterdir())
    (damaged := tmp_path / "rooms.sqlite3").write_text("not a database " * 20)
    erase_expired()
    assert damaged.read_text() == "not a database " * 20


def test_the_caps(room):
    members = [room.join(str(at)) for at in range(rooms.MOST_MEMBERS)]
    with refused("room_full"):
        room.join("one more")
    assert room.join("0") == members[0]

    Pool(room).add(members[0], 0, [1] * (MOST_TRIALS + 5))
    Pool(room).add(members[0], MOST_TRIALS, [1])
    assert len(Pool(room).pooled().together) == MOST_TRIALS

    for at in range(1, rooms.MOST_ROOMS):
        Room.open(room.database, TEACHER if at < rooms.MOST_ROOMS_A_TEACHER else str(at), str(at))
    with refused("too_many_own_rooms"):
        Room.open(room.database, TEACHER, "another")
    with refused("too_many_rooms"):
        Room.open(room.database, "someone else", "another")


def test_a_guess_may_change_until_the_reveal_and_both_askings_are_kept(room):
    poll, member = Poll(room, 0), room.join("one")
    assert poll.guess(member, 1, "10") and poll.guess(member, 1, "20")
    poll.reveal(TEACHER)
    assert not poll.guess(member, 1, "76")
    poll.ask_again(TEACHER)
    assert not poll.guess(member, 1, "76")
    assert poll.guess(member, 2, "70")
    assert (poll.guesses(1), poll.guesses(2)) == ({member: "20"}, {member: "70"})


def test_one_phones_guess_wakes_the_projector_and_no_other_phone(room):
    one, other = room.join("one"), room.join("other")
    projector, phone = room.stamp(), room.stamp(other)
    Poll(room, 0).guess(one, 1, "10")
    assert room.stamp() != projector
    assert room.stamp(other) == phone


def test_a_double_tap_deals_once(room):
    pool, one, other = Pool(room), room.join("one"), room.join("other")
    for member, start, outcomes in [(one, 0, [1]), (one, 0, [1]), (other, 0, [0, 0]), (one, 1, [0])]:
        pool.add(member, start, outcomes)
    assert pool.pooled() == ({one: [1, 0], other: [0, 0]}, [1, 0, 0, 0])


def paired(room, count):
    for at in range(count):
        room.join(str(at))
    pairs = Pairs(room, DUEL)
    pairs.pair_off(TEACHER)
    return pairs, pairs.all()[0]


def test_a_choice_is_in_no_pair_until_both_are_in(room):
    pairs, pair = paired(room, 2)
    shooter, target = pair.members
    pairs.choose(shooter, pair.id, 0, True)
    pairs.choose(shooter, pair.id, 0, False)
    assert pairs.of(target) == pair._replace(ready={0})
    assert rate(pairs.all(), Role.SHOOTER) is None
    pairs.choose(target, pair.id, 0, True)
    assert pairs.of(target).duel.rounds == ((True, True),)


def test_roles_swap_and_rates_count_only_real_choices(room):
    pairs, pair = paired(room, 2)
    first, second = pair.members
    for turn, moves in enumerate([(True, True), (False, True), (False, False), (False, True)]):
        pairs.choose(first, pair.id, turn, moves[0])
        pairs.choose(second, pair.id, turn, moves[1])
    pair = pairs.of(first)
    assert [game.rounds for game in pair.games] == [
        ((True, True), (False, True)),
        ((False, False), (True, False)),
    ]
    assert pair.duel.over and role_of(0, pair.game) is Role.TARGET
    assert rate([pair], Role.SHOOTER) == rate([pair], Role.TARGET) == (2, Fraction(1, 2), Fraction(1, 3))


def test_a_spent_card_cannot_be_played(room):
    pairs, pair = paired(room, 2)
    for member in pair.members:
        pairs.choose(member, pair.id, 0, True)
    pairs.choose(pair.members[0], pair.id, 1, True)
    assert not pairs.all()[0].ready


def test_the_odd_one_plays_a_bot_whose_moves_are_not_the_classs(room):
    pairs, _ = paired(room, 3)
    lone = pairs.all()[1]
    assert lone.members[1] is None
    pairs.choose(lone.members[0], lone.id, 0, True)
    assert pairs.all()[1].turn == 1
    assert rate(pairs.all(), Role.TARGET) is None


def test_a_latecomer_takes_only_a_seat_whose_match_has_not_begun(room):
    pairs, pair = paired(room, 1)
    late, later, last = (room.join(key) for key in ("late", "later", "last"))
    pairs.seat(late)
    pairs.seat(later)
    pairs.choose(later, pairs.of(later).id, 0, True)
    pairs.seat(last)
    assert [each.members for each in pairs.all()] == [(pair.members[0], late), (later, None), (last, None)]


def test_a_bot_stands_in_for_an_absent_player_who_may_return(wait, room):
    pairs, pair = paired(room, 2)
    stays, leaves = pair.members
    pairs.choose(stays, pair.id, 0, True)
    for _ in range(2):
        assert pairs.of(stays).turn == 0
        wait(rooms.ABSENT_AFTER_SECONDS * 0.6)
        room.attend(stays)
        pairs.stand_in(stays)
    assert [move.member for move in pairs.of(stays).moves] == [stays, None]
    room.attend(leaves)
    pairs.choose(stays, pair.id, 1, False)
    assert pairs.of(leaves).turn == 1
    pairs.hurry(TEACHER)
    assert pairs.of(leaves).turn == 2


def test_after_a_restart_the_first_one_back_waits_for_the_other(wait, room):
    pairs, pair = paired(room, 2)
    wait(300)
    room.attend(pair.members[0])
    pairs.choose(pair.members[0], pair.id, 0, True)
    assert pairs.all()[0].turn == 0


def write_as_a_phone(path, start, at):
    start.wait(100)
    # They also race to make the file, and to open a room in it.
    database = Database(path)
    Room.open(database, f"teacher {at}", "own")
    start.wait(100)
    room = Room(database, database.value("SELECT min(code) FROM rooms"))
    member = room.join(str(at))
    for dealt in range(20):
        Pool(room).add(member, dealt, [at])
        Poll(room, dealt).guess(member, 1, str(at))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_thirty_processes_writing_at_once_lose_nothing(path):
    context = multiprocessing.get_context("fork")
    start = context.Barrier(30)
    phones = [context.Process(target=write_as_a_phone, args=(path, start, at)) for at in range(30)]
    for phone in phones:
        phone.start()
    for phone in phones:
        phone.join()
    assert [phone.exitcode for phone in phones] == [0] * 30

    database = Database(path)
    assert database.value("SELECT count(*) FROM rooms") == 30
    room = Room(database, database.value("SELECT min(code) FROM rooms"))
    assert sorted(Pool(room).pooled().by_member.values()) == [[at] * 20 for at in range(30)]
    for question in range(20):
        assert sorted(map(int, Poll(room, question).guesses(1).values())) == list(range(30))
