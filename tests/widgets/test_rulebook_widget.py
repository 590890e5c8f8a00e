import re

import ipywidgets
import pytest

from karzar_widgets.widgets.rulebook import Rulebook
from tests.support.thumb import Thumb


def test_the_query_links_to_a_stock_text_box_both_ways():
    book, box = Rulebook(), ipywidgets.Text()
    ipywidgets.link((box, "value"), (book, "query"))
    box.value = "اژدها"
    assert book.hits[0] == "karzar-dragon" and 'data-rule="karzar-dragon"' in book._frame["html"]
    Thumb.on(book).type("search", "زال")
    assert (box.value, book.hits[0]) == ("زال", "karzar-zal")


def test_the_hits_are_the_entries_shown_and_of_the_widgets_own_game():
    book = Rulebook("karzar", query="چند تا زخم بخورم میمیرم")
    html = Thumb.on(book).html
    assert book.hits == re.findall(r'data-rule="([^"]+)"', html)
    assert {hit.partition("-")[0] for hit in book.hits} <= {"karzar", "two"}
    assert "همین را آنجا بپرس" in html


def test_setting_one_trait_clears_the_others():
    book = Rulebook("naro", query="خشاب")
    book.rule = "box-aid"
    assert (book.game, book.query, book.hits) == ("naro", "", [])
    book.game = "karzar"
    assert book.rule is None and 'data-rule="karzar-zal"' in book._frame["html"]


def test_an_example_plays_inside_the_widget_and_leads_back():
    book = Rulebook(rule="karzar-tie")
    assert "data-narration" in Thumb.on(book).open("/rules/karzar/example/karzar-tie").html
    assert 'data-rule="karzar-leads"' in Thumb.on(book).open("/rules/karzar?rule=karzar-leads").html
    assert book.rule == "karzar-leads"


@pytest.mark.parametrize("arguments", [{"game": "chess"}, {"rule": "box-aim"}, {"query": 7}])
def test_a_bad_argument_is_named(arguments):
    with pytest.raises(ValueError, match=str(*arguments.values())):
        Rulebook(**arguments)


def test_a_refused_trait_changes_nothing():
    book = Rulebook(rule="karzar-zal")
    with pytest.raises(ValueError, match="nope"):
        book.rule = "nope"
    assert book.rule == "karzar-zal"
