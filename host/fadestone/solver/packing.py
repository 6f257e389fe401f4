"""Writes the format that `engine_core.bots.table` reads."""

from engine_core.bots.table import MAGIC, RECORD


def pack(records: dict[int, int], body: bytes = b"") -> bytes:
    value_bits = max(records.values()).bit_length()
    words = (key << value_bits | records[key] for key in sorted(records))
    packed = b"".join(word.to_bytes(RECORD, "big") for word in words)
    return MAGIC + bytes([value_bits]) + len(records).to_bytes(2, "big") + packed + body
