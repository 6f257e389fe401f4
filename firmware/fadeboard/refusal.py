"""The board's own refusals, beside the engine's."""

from engine_core.errors import RuleError


class Refusal(RuleError):
    """Nothing has changed. `code` is one of the console's errors."""

    code = "bad-request"


def refusal(code: str, message: str) -> Refusal:
    error = Refusal(message)
    error.code = code
    return error
