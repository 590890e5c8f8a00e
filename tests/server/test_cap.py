"""Who gets a seat, and when it is free again."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from karzar_widgets.server.seats import RELOAD_SECONDS, Seats
from tests.support.servers import karzar_serve, wait_until
from tests.support.tab import Tab, fetch, is_held, named_in, new_browser

CAP = 3


@pytest.fixture(scope="module")
def server():
    with karzar_serve(arguments=["--cap", CAP]) as running:
        yield running


def has_room(server):
    return fetch(server, method="HEAD").status == 200


def test_a_reload_keeps_no_second_seat_and_a_closed_tab_keeps_its_own_briefly():
    now = 0
    seats = Seats(2, clock=lambda: now)
    old = seats.take("sara")
    now = 60
    new = seats.take("sara")
    assert seats.take("ali") is None
    seats.leave(old)
    assert seats.taken == [new]
    seats.leave(new)
    assert (seats.kept_for("sara"), seats.kept_for("ali"), seats.lapsed()) == ([new], [], [])
    now += RELOAD_SECONDS
    assert seats.lapsed() == [new]


def test_a_rush_fills_the_cap_exactly_and_pages_that_never_connect_lose_their_seats(server):
    for _ in range(CAP + 1):
        assert has_room(server)
        assert fetch(server, headers={"Sec-Purpose": "prefetch"}).status == 503
    with ThreadPoolExecutor(12) as crowd:
        answers = list(crowd.map(lambda _: fetch(server), range(12)))
    assert sorted(answer.status for answer in answers) == [200] * CAP + [503] * (12 - CAP)
    assert all("ظرفیت اینجا ۳ نفر است" in answer.text for answer in answers if answer.status == 503)
    admitted = [named_in(answer.text, "kernelId") for answer in answers if answer.status == 200]
    wait_until(lambda: has_room(server) and not any(is_held(server, id) for id in admitted))


def test_those_inside_keep_their_seats_through_a_cut_and_a_killed_kernel(server):
    tabs = cut, *_ = [Tab(server) for _ in range(CAP)]
    assert fetch(server).status == fetch(server, headers=tabs[-1].browser).status == 503
    cut.socket.shutdown()
    assert fetch(server, headers=new_browser()).status == 503
    server.kernels()[0].kill()
    wait_until(lambda: not any(tab.has_kernel() for tab in tabs))
    assert fetch(server, headers=new_browser()).status == 503
    calm, *back = [Tab(server, tab.browser) for tab in tabs]
    assert all(tab.works() for tab in (*back, calm))
    assert not has_room(server)
    calm.socket.close(status=1001)
    wait_until(lambda: has_room(server))
    for tab in back:
        tab.leave()


def test_a_browsers_new_tab_takes_the_seat_only_of_its_own_hidden_one(server):
    def set_hidden(tab, hidden):
        tab.answer_to(tab.tell(method="custom", content={"ping": True, "hidden": hidden}))

    def new_tab():
        wait_until(lambda: has_room(server))
        return Tab(server)

    sara, ali = new_tab(), new_tab()
    set_hidden(ali, True)
    wait_until(lambda: has_room(server))
    assert fetch(server, headers=sara.browser).status == 200
    # Neither her open tab nor the one that has yet to connect gives way.
    assert fetch(server, headers=sara.browser).status == 503
    set_hidden(ali, False)
    assert fetch(server, headers=ali.browser).status == 503
    set_hidden(ali, True)
    assert fetch(server).status == 503
    assert Tab(server, ali.browser).works() and sara.works() and not ali.has_kernel()
