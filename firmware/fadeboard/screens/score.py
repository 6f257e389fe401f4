"""The score, as it is drawn between rounds and after a match."""

from fadeboard.light import animations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine_core.match import Match
    from fadeboard.light.canvas import Canvas


def draw_score(canvas: "Canvas", match: "Match", age_ms: int) -> None:
    """Each player's count from their own side. One too long for the build keeps its lead."""
    excess = max(max(match.score) - canvas.largest_tally, 0)
    for seat in range(len(match.score)):
        level = animations.loop(animations.FLICKER, age_ms) if match.flame == seat else 255
        canvas.tally(seat, max(match.score[seat] - excess, 0), seat, level)
