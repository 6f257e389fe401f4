"""Classic tic-tac-toe: the starter's crosses, and noughts."""

from engine_core.games.classic import Classic
from fadeboard.light import glyphs
from fadeboard.views.stones import StonesView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.glyphs import Glyph


class ClassicView(StonesView):
    rules = Classic

    def piece(self, seat: int) -> "Glyph":
        return glyphs.CROSS if seat == self.match.starter else glyphs.NOUGHT
