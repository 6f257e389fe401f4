"""Changes one value inside JSON. Changed bytes alone seldom get past the JSON parser."""

import json
from random import Random
from typing import Any

from tools.fuzz.seeds import WORDS

_ODD: list[Any] = [None, True, False, 0, 1, 2, 3, -1, 2.0, 1 << 30, 10**30, "", [], {}, [[]], [0]]


def _places(value: Any) -> list[tuple[Any, Any]]:
    """Every container inside `value`, with each of its keys."""
    if not isinstance(value, dict | list):
        return []
    keys = list(value) if isinstance(value, dict) else range(len(value))
    return [place for key in keys for place in [(value, key), *_places(value[key])]]


def mutate_json(data: bytes, rng: Random) -> bytes | None:
    """None unless `data` starts with a JSON list or object. Whatever follows that is kept."""
    try:
        text = data.decode()
        value, end = json.JSONDecoder().raw_decode(text)
        places = _places(value)
    except (ValueError, RecursionError):
        return None
    if not places:
        return None
    (container, key), (other, other_key) = rng.choice(places), rng.choice(places)
    new = rng.choice([rng.choice(_ODD), rng.choice(WORDS), other[other_key]])
    new, chance = json.loads(json.dumps(new)), rng.random()
    if chance < 0.15:
        del container[key]
    elif chance < 0.4 and isinstance(container[key], list):
        container[key].append(new)
    else:
        container[key] = new
    return (json.dumps(value) + text[end:]).encode()
