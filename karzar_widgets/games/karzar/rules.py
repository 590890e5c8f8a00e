"""The ids of Karzar's rules, its numbers and its switches."""

from enum import StrEnum

from karzar_widgets.games.switches import Switch

KARZARS = 5
BATTLES = 8
MORNINGS = 5
HEROES_DEALT = 5
HELPERS_DEALT = 3
HEROES_RETURNED = 2
DUEL_BOOST = 5
WEAKENING = 2.5
VICTORY_BONUS = 3
GOAL = 25


class KarzarRule(StrEnum):
    DECK = "karzar-deck"
    GOAL = "karzar-goal"
    DEAL = "karzar-deal"
    NEW_DEAL = "karzar-new-deal"
    MORNINGS = "karzar-mornings"
    SPARE_HEROES = "karzar-spare-heroes"
    KINGS = "karzar-kings"
    RETURN_TWO = "karzar-return-two"
    BATTLE_ORDER = "karzar-battle-order"
    EVENINGS = "karzar-evenings"
    HERO_TURN = "karzar-hero-turn"
    NO_HERO = "karzar-no-hero"
    SHUFFLED = "karzar-shuffled"
    TIE = "karzar-tie"
    CROWDED_TIE = "karzar-crowded-tie"
    LEADS = "karzar-leads"
    WAITING = "karzar-waiting"
    DUEL = "karzar-duel"
    LATE_DUEL = "karzar-late-duel"
    MOBED_DECLARED = "karzar-mobed-declared"
    HELPER_TURN = "karzar-helper-turn"
    LAST_BATTLE = "karzar-last-battle"
    DUPLICATES = "karzar-duplicates"
    PAIRS = "karzar-pairs"
    AKVAN = "karzar-akvan"
    AKVAN_MOBED = "karzar-akvan-mobed"
    COMPANION = "karzar-companion"
    MOBED_HERO = "karzar-mobed-hero"
    MOBED_HELPER = "karzar-mobed-helper"
    WITCH = "karzar-witch"
    AFTER_WITCH = "karzar-after-witch"
    WITCH_IN_DUEL = "karzar-witch-in-duel"
    NINTH = "karzar-ninth"
    DRAGON = "karzar-dragon"
    DRAGON_IN_DUEL = "karzar-dragon-in-duel"
    ZAL = "karzar-zal"
    RAMESHGAR = "karzar-rameshgar"
    REACH = "karzar-reach"
    DUEL_BOOST = "karzar-duel-boost"
    UNDECIDED_DUEL = "karzar-undecided-duel"
    AFTER_DUEL = "karzar-after-duel"
    SIMORGH = "karzar-simorgh"
    BAZUR = "karzar-bazur"
    DUEL_RESISTS = "karzar-duel-resists"
    RESULT = "karzar-result"
    PROVISIONAL = "karzar-provisional"
    DRAW = "karzar-draw"
    SHORT_CAMP = "karzar-short-camp"
    KINGS_SHOWN = "karzar-kings-shown"
    POINTS = "karzar-points"
    MINORITY = "karzar-minority"
    ONE_SIDE = "karzar-one-side"
    BONUS = "karzar-bonus"
    NO_BONUS = "karzar-no-bonus"
    END = "karzar-end"
    TIE_BREAK = "karzar-tie-break"
    SHARED_WIN = "karzar-shared-win"


SWITCHES = (
    Switch("tie", KarzarRule.CROWDED_TIE, ("one_each", "all_equal")),
    Switch("witch", KarzarRule.AFTER_WITCH, ("alone", "next_hero")),
    Switch("reach", KarzarRule.REACH, ("nearest", "previous")),
    Switch("duel", KarzarRule.AFTER_DUEL, ("next_heroes", "nobody")),
)
