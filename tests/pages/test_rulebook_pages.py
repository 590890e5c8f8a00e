import re
from html import unescape

import pytest

from karzar_widgets.charts.qr import qr_svg
from karzar_widgets.content.rulebook import find_book, rulebook
from karzar_widgets.content.wording import text_file
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.pages.rules.examples import SWITCHES, comparison
from tests.support.thumb import Thumb

BOOKS = [find_book(name) for name in text_file("rules/contents")]
ENTRIES = {id: entry for book in BOOKS for id, entry in book.entries.items()}


def markup(route, back=None):
    return open_route(route).render("u", in_app=True, back=back)


def shown(route):
    return re.findall(r'data-rule="([^"]+)"', markup(route))


def test_every_entry_is_in_one_chapter_of_its_own_book():
    listed = [entry for book in BOOKS for chapter in book.chapters.values() for entry in chapter.entries]
    assert sorted(entry.id for entry in listed) == sorted([*rulebook(), *text_file("rules/background")])
    assert all(entry.book == book.id for book in BOOKS for entry in book.entries.values())


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_the_bare_route_holds_every_entry_whole(book):
    articles = dict(re.findall(r'data-rule="([^"]+)">(.*?)</article>', markup(book.route), re.DOTALL))
    assert list(articles) == list(book.entries)
    for id, entry in book.entries.items():
        assert all(text in articles[id] for text in (entry.text, entry.more, entry.source["label"]))
        assert book.id == "karzar" or re.search("قانون کلانتر|قانون جعبه|هر دو قانون", articles[id])


@pytest.mark.parametrize("id", [id for id, entry in ENTRIES.items() if entry.example_rule])
def test_an_entry_opens_first_and_its_example_cites_it(id):
    entry = ENTRIES[id]
    assert shown(entry.route)[0] == id
    route = re.search(r'href="#([^"]+)" data-action="example"', markup(entry.route))[1]
    example = open_route(route)
    assert example.current.event.rule == (id if id in rulebook() else entry.shown_by)
    assert f'href="#{entry.route}" data-action="return"' in example.render("u", in_app=True)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("karzar-end", "برندهٔ بازی است"),
        ("two-ninth", "نوبت سوم"),
        ("box-wound", "دو زخم"),
        ("box-aid", "دو زخم"),
    ],
)
def test_an_example_opens_where_its_rule_shows(rule, said):
    assert said in open_route(f"/rules/{ENTRIES[rule].book}/example/{rule}").sentence.striptags()


def test_the_example_of_bangs_that_land_together_has_two_players_wound_each_other():
    page = open_route("/rules/naro/example/box-reveal")
    one, other = (step.event for step in page.steps[page.step + 1 : page.step + 3])
    assert (one.shooters, other.shooters) == ((other.seat,), (one.seat,))


def test_the_example_of_an_order_is_to_someone_who_does_not_aim_at_the_godfather():
    event, view = open_route("/rules/naro/example/box-order").current
    assert event.before != view.chief


def test_the_example_of_a_freed_companion_has_it_cancelled():
    page = open_route("/rules/karzar/example/karzar-companion")
    assert page.steps[page.step + 1].event.rule == "karzar-pairs"


def test_a_question_about_the_other_game_is_answered_and_follows_to_its_book():
    thumb = Thumb("/rules/karzar").type("search", "چند تا زخم بخورم میمیرم")
    assert set(shown(thumb.route)[:2]) == {"sheriff-death", "box-death"}
    assert thumb.html.count('other-book">نارو<') == 2
    switch = re.search(r'class="tool" href="#(/rules/naro[^"]*)"', thumb.html)[1]
    assert thumb.open(unescape(switch)).page.question == "چند تا زخم بخورم میمیرم"


def test_no_card_whose_rules_are_unknown_has_an_example():
    assert not any(ENTRIES[id].example_rule for id in ("karzar-advanced", "karzar-unexplained", "box-powers"))


@pytest.mark.parametrize("name", SWITCHES)
def test_a_switchs_readings_end_differently_on_one_position(name):
    switch, outcomes = SWITCHES[name], comparison(name).outcomes
    assert tuple(outcome.story.rulings[name] for outcome in outcomes) == switch.readings
    html = markup(rulebook()[switch.rule].route)
    assert len(set(re.findall(r'class="upshot">(.*?)</ul>', html, re.DOTALL))) == len(switch.readings)
    second = open_route(f"/rules/{rulebook()[switch.rule].book}/example/{switch.rule}?reading=2")
    assert second.story.rulings[name] == switch.readings[1]


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_every_link_leads_somewhere(book):
    pages = [book.route, *(f"{book.route}/{name}" for name in book.appendices)]
    links = {
        unescape(link) for route in pages for link in re.findall(r'href="#(/rules[^"]*)"', markup(route))
    }
    assert len(links) > 80
    assert [link for link in links if isinstance(open_route(link), ProblemPage)] == []


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_the_page_of_rulings_lists_everything_that_we_chose(book):
    html = markup(f"{book.route}/rulings")
    ours = [
        each for each in book.entries.values() if each.standing in ("ruling", "stand-in") or each.fills_a_gap
    ]
    assert ours and [entry.id for entry in ours if f'"#{entry.route}"' not in html] == []


def test_a_question_shows_only_its_hits_and_clearing_it_returns():
    page = open_route("/rules/karzar?rule=karzar-tie")
    page.act("search", "اژدها چیکار میکنه")
    assert shown(page.route) == [entry.id for entry in page.hits(of_both_books=True)]
    assert shown(page.route)[0] == "karzar-dragon"
    page.act("search", " ")
    assert page.route == "/rules/karzar?rule=karzar-tie"


def test_a_question_stays_text_and_finding_nothing_is_said():
    html = markup('/rules/naro?q="><script>')
    assert "<script" not in html and "data-rule" not in html and "چیزی پیدا نشد" in html


def test_an_examples_link_keeps_its_step_until_the_game_is_changed():
    page = open_route("/rules/karzar/example/karzar-deal")
    page.act("next")
    assert open_route(page.route).sentence == page.sentence
    page.act("players", "3")
    assert page.route.startswith("/step/karzar?players=3")


def test_an_examples_link_keeps_its_what_if():
    thumb = Thumb("/rules/karzar/example/karzar-simorgh").tap("what-if", "simorgh").tap("next")
    assert thumb.route.startswith("/rules/karzar/example/karzar-simorgh?") and "if=simorgh" in thumb.route
    again = thumb.reloaded().page
    assert (again.fork.kind, again.fork_step, again.sentence) == ("simorgh", 1, thumb.page.sentence)


@pytest.mark.parametrize(
    ("route", "named"),
    [
        ("/rules/chess", "chess"),
        ("/rules/karzar?rule=karzar-zall", "karzar-zal\u2069"),
        ("/rules/karzar?rule=box-aim", "box-aim"),
        ("/rules/karzar?chapter=none", "none"),
        ("/rules/karzar?query=x", "query"),
        ("/rules/karzar/compare", "compare"),
        ("/rules/karzar/example/karzar-advanced", "مثالی نداریم"),
        ("/rules/karzar/example/karzar-tie?step=99", "99"),
        ("/rules/karzar/example/karzar-tie?reading=1", "reading"),
        ("/rules/karzar/example/karzar-reach?reading=3", "reading"),
    ],
)
def test_a_bad_link_is_told_its_cause(route, named):
    assert named in open_route(route).cause


@pytest.mark.parametrize("name", SWITCHES)
def test_a_switchs_columns_differ_in_every_sentence(name):
    ours, other = comparison(name).outcomes
    assert ours.sentences
    assert other.sentences
    assert not set(ours.sentences) & set(other.sentences)


@pytest.mark.parametrize("name", ["tie", "witch", "reach", "duel", "lone_shot"])
def test_each_column_opens_with_the_step_that_cites_the_switch(name):
    for outcome in comparison(name).outcomes:
        step = outcome.story.steps[outcome.decided_at]
        assert step.event.rule == SWITCHES[name].rule
        assert outcome.sentences[0] == outcome.story.narrator.sentence(step)


def test_the_second_wound_is_shown_killing_under_one_reading_only():
    events = [each.story.steps[each.decided_at].event for each in comparison("deadly_wounds").outcomes]
    assert [type(event).__name__ for event in events] == ["Died", "Wounded"]


@pytest.mark.parametrize(
    ("route", "game"),
    [
        ("/rules/naro?rule=box-duck", "naro-box"),
        ("/rules/karzar?rule=two-goal", "karzar-two"),
        ("/rules/naro?q=zzzz", "naro-sheriff"),
    ],
)
def test_a_rule_leads_on_to_the_referee_of_its_game(route, game):
    assert f'href="#/referee?game={game}"' in open_route(route).render("test", in_app=True)


def test_the_table_card_holds_the_books_own_address():
    thumb = Thumb().send(route="/rules/naro/card", address="https://x.test/a/")
    assert qr_svg("https://x.test/a/#/rules/naro") in thumb.html and "card-note" not in thumb.html
    assert "card-note" in thumb.send(route="/rules/naro/card", address="http://127.0.0.1:8866/").html
