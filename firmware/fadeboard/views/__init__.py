"""How each game looks and is touched. A new game registers its view here."""

from fadeboard.profile import BUILDS
from fadeboard.views.classic import ClassicView
from fadeboard.views.fading import Fading4View, FadingView
from fadeboard.views.tackle import TackleView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.views.view import View

_VIEWS: "tuple[type[View], ...]" = (FadingView, Fading4View, ClassicView, TackleView)


def view_of(game: str) -> "type[View]":
    return next(view for view in _VIEWS if view.rules.name == game)


def games_of(build: str) -> "tuple[str, ...]":
    """The games for which a build has enough cups, and enough pixels in each."""
    width, cup_side = BUILDS[build]
    fitting = [view for view in _VIEWS if view.rules.width <= width and view.pixels <= cup_side]
    return tuple([view.rules.name for view in fitting])
