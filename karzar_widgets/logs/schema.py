"""The JSON Schema of a clean table log, made from the reader's models. Run it to renew the shipped file."""

import json
from pathlib import Path
from typing import Any

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.match import LOG_FORMAT
from karzar_widgets.games.switches import LARGEST_AMOUNT, Switch
from karzar_widgets.logs.judge import CODECS
from karzar_widgets.logs.notation import (
    HELPER_WORDS,
    HERO_WORDS,
    LOOT_WORDS,
    MONEY_WORDS,
    POWERS,
    SHARE_WORDS,
    SHOT_WORDS,
    SIDES,
)

Schema = dict[str, Any]
SHIPPED = Path(__file__).with_name("table-log.schema.json")
CHAMPIONS = [name for name, (_, champion) in HERO_WORDS.items() if champion]
POWER = {"type": "integer", "minimum": POWERS[0], "maximum": POWERS[-1]}
# The models leave cards to the notation, so each list's entries are named here.
ENTRIES: dict[str, dict[str, Schema]] = {
    "Battle": {
        "heroes": {
            "type": "string",
            "pattern": f"^(({'|'.join(HERO_WORDS)}):[1-9][0-9]?|{'|'.join(CHAMPIONS)})$",
        },
        "helpers": {"enum": list(HELPER_WORDS)},
    },
    "Karzar": {"sides": {"enum": list(SIDES)}},
    "TwoBattle": dict.fromkeys(SIDES, POWER),
    "SheriffRound": {"money": {"enum": list(MONEY_WORDS)}, "picks": {"enum": list(MONEY_WORDS)}},
    "BoxRound": {
        "loot": {"enum": list(LOOT_WORDS)},
        "cards": {"enum": [*SHOT_WORDS, None]},
        "picks": {"enum": list(SHARE_WORDS)},
    },
}


def log_schema() -> Schema:
    parts: dict[str, Schema] = {}
    for game, (model, _) in CODECS.items():
        log = model.model_json_schema()
        parts |= log.pop("$defs", {}) | {game: log}
        switches = {switch.name: _readings(switch) for switch in GAMES[game].switches}
        log["properties"] |= {
            "game": {"const": game},
            "format": {"const": LOG_FORMAT},
            "rulings": {"type": "object", "properties": switches, "additionalProperties": False},
        }
        if "players" in log["properties"]:
            log["properties"]["players"] = {"enum": list(GAMES[game].player_counts)}
    for name, part in parts.items():
        del part["title"]
        part["properties"] = {key: _present(value) for key, value in part["properties"].items()}
        for key, entry in ENTRIES.get(name, {}).items():
            part["properties"][key]["items"] = entry
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Karzar table log, format {LOG_FORMAT}, in its clean form",
        "oneOf": [{"$ref": f"#/$defs/{game}"} for game in CODECS],
        "$defs": parts,
    }


def _present(key: Schema) -> Schema:
    """The clean form leaves a key out rather than set it to null."""
    kind = key["anyOf"][0] if "anyOf" in key else key
    return {name: value for name, value in kind.items() if name != "title"}


def _readings(switch: Switch) -> Schema:
    if switch.any_amount:
        return {"type": ["integer", "null"], "minimum": 1, "maximum": LARGEST_AMOUNT}
    return {"enum": list(switch.readings)}


if __name__ == "__main__":
    SHIPPED.write_text(json.dumps(log_schema(), indent=1) + "\n", encoding="utf-8")
