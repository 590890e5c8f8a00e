"""The ids of Naro's rules, its numbers and its switches."""

from enum import StrEnum

from karzar_widgets.games.switches import Switch

ROLE_BONUS = 5000
SURVIVORS_THAT_END_IT = 2

BOX_ROUNDS = 8
LOOT_A_ROUND = 8
BOX_DEADLY_WOUNDS = 3
DIAMOND_BONUS = 60_000


class SheriffRule(StrEnum):
    GOAL = "sheriff-goal"
    KIT = "sheriff-kit"
    ROLES = "sheriff-roles"
    BADGE = "sheriff-badge"
    DECK = "sheriff-deck"
    TARGET = "sheriff-target"
    LONG_GAME = "sheriff-long-game"
    MONEY = "sheriff-money"
    LESS_MONEY = "sheriff-less-money"
    CARD = "sheriff-card"
    SPENT = "sheriff-spent"
    COUNTDOWN = "sheriff-countdown"
    AIM = "sheriff-aim"
    WOUND_OR_FLEE = "sheriff-wound-or-flee"
    LONE_SHOT = "sheriff-lone-shot"
    DEATH = "sheriff-death"
    PICK = "sheriff-pick"
    LAST_TWO = "sheriff-last-two"
    MONEY_GONE = "sheriff-money-gone"
    BOSS_BONUS = "sheriff-boss-bonus"
    KILLER_BONUS = "sheriff-killer-bonus"
    WHICH_KILLER = "sheriff-which-killer"
    WINNER = "sheriff-winner"
    SHARED_WIN = "sheriff-shared-win"


class BoxRule(StrEnum):
    GOAL = "box-goal"
    KIT = "box-kit"
    GODFATHER = "box-godfather"
    DECK = "box-deck"
    LOOT = "box-loot"
    CARD = "box-card"
    AIM = "box-aim"
    TOO_SLOW = "box-too-slow"
    ORDER = "box-order"
    DUCK = "box-duck"
    UNSEEN = "box-unseen"
    REVEAL = "box-reveal"
    WOUND = "box-wound"
    DEATH = "box-death"
    SHARE = "box-share"
    TOKEN = "box-token"
    CLIP = "box-clip"
    AID = "box-aid"
    NOBODY_STANDS = "box-nobody-stands"
    SUCCESSION = "box-succession"
    LAST_ONE = "box-last-one"
    PAINTINGS = "box-paintings"
    DIAMONDS = "box-diamonds"
    WINNER = "box-winner"
    TIE_BREAK = "box-tie-break"
    SHARED_WIN = "box-shared-win"


SHERIFF_SWITCHES = (
    Switch("lone_shot", SheriffRule.LONE_SHOT, ("wound", "choice")),
    Switch("deadly_wounds", SheriffRule.DEATH, (2, 3)),
    Switch("target", SheriffRule.TARGET, (10_000, None), any_amount=True),
)
