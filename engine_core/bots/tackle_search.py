"""Alpha-beta for Triple Tackle Toe, on a stack of its own so that it can stop after any node.

All rivals count as one side, except that everybody blocks the player who moves next. Such a
forced block costs no depth, so chains of threats are followed far beyond the nominal depth.
"""

from engine_core.bots.strategy import PLACE_OF_BIT
from engine_core.cups import mask_of
from engine_core.games.tackle import FULL, PARTNERS, SLOTS, SMALL_SLOTS, TRIPLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine_core.games.tackle import Tackle

WIN = 1000  # less the plies that it takes
MAX_PLIES = 14
_SLICE = 8  # units of work; a placement is one
_TACKLE_WORK = 2  # on top of the placement, for finding the threats afresh

# What a piece gains for each triple that it opens, brings to two, or spoils for the other side.
_OPENS, _THREATENS, _SPOILS = 2, 3, 2
_TACKLE_COST = 10

# A seat's stock is two bits for each size in hand, and this while it has its Tackle.
_TACKLE = 64
_PLACEABLE = tuple(
    [
        sum([SMALL_SLOTS << size for size in range(3) if stock >> 2 * size & 3])
        for stock in range(64)
    ]
)
# Slots in many triples are tried first, since they most often refute a move.
_STRONG = mask_of([slot for slot in range(SLOTS) if len(PARTNERS[slot]) > 5])


class _Node:
    """A position on the stack: its moves still to try, and what undoes the one being tried."""

    def __init__(self) -> None:
        self.seat = self.free = self.score = self.depth = 0
        self.alpha = self.beta = self.best = 0
        self.places = self.targets = self.origins = self.target = self.killer = 0
        self.move = self.mask = self.threats = self.stock = 0

    def next_move(self) -> int:
        """Placements, led by the last to refute anything at this ply; then Tackles; then -1."""
        places = self.places
        if places:
            bits = places & self.killer or places & _STRONG or places
            bits &= -bits
            self.places = places ^ bits
            return PLACE_OF_BIT[bits % 37]
        while not self.origins:
            if not self.targets:
                return -1
            bit = self.targets & -self.targets
            self.targets ^= bit
            self.target = PLACE_OF_BIT[bit % 37]
            self.origins = self.mask & SMALL_SLOTS << self.target % 3
        bit = self.origins & -self.origins
        self.origins ^= bit
        return self.target + 32 * (PLACE_OF_BIT[bit % 37] + 1)


def threats_of(mask: int) -> int:
    """The slots, free or not, that would complete a triple with `mask`."""
    threats, lacking = 0, FULL ^ mask
    for triple in TRIPLES:
        missing = triple & lacking
        if not missing & (missing - 1):
            threats |= missing
    return threats


class Search:
    """Values one move at a time for the seat to move: `start`, then `run` until it answers."""

    def __init__(self, game: "Tackle") -> None:
        self.work = 0
        self._pause_at = _SLICE
        self._me = game.turn
        self._players = game.players
        self._masks = game.masks[:]
        self._threats = [threats_of(mask) for mask in game.masks]
        self._stocks = [
            sum([game.in_hand(seat, size) << 2 * size for size in range(3)])
            + _TACKLE * game.tackle_left(seat)
            for seat in range(game.players)
        ]
        self._nodes = [_Node()]
        self._ply = 0
        self._seat_node(self._nodes[0], game.turn, FULL ^ sum(game.masks))

    def wins(self, seat: int, free: int) -> int:
        """The free slots in which `seat` could win at once."""
        stock = self._stocks[seat]
        # A triple needs at most two of a size, so the Tackle always finds a third to bring.
        return self._threats[seat] & free & (FULL if stock & _TACKLE else _PLACEABLE[stock])

    def start(self, move: int, depth: int, alpha: int) -> None:
        """Search `depth` free moves deep. A value of `alpha` or less is only an upper bound."""
        root = self._nodes[0]
        root.depth, root.alpha, root.beta, root.best = depth, alpha, WIN, -WIN
        root.places = root.targets = root.origins = 0
        if move < 32:
            root.places = 1 << move
        else:
            root.target, root.origins = move & 31, 1 << (move >> 5) - 1

    def run(self) -> "int | None":
        """The move's value, or None when a slice of work is done."""
        nodes = self._nodes
        while self.work < self._pause_at:
            node = nodes[self._ply]
            move = node.next_move() if node.alpha < node.beta else -1
            if move >= 0:
                value = self._enter(node, move)
                if value is None:
                    self._ply += 1
                    continue
            elif self._ply:
                value = node.best
                self._ply -= 1
                node = nodes[self._ply]
            else:
                return node.best
            self._leave(node, value)
        self._pause_at = self.work + _SLICE
        return None

    def _seat_node(self, node: _Node, seat: int, free: int) -> None:
        node.seat, node.free = seat, free
        node.mask, node.threats = self._masks[seat], self._threats[seat]
        node.stock = self._stocks[seat]

    def _leave(self, node: _Node, value: int) -> None:
        """Undo the node's move, and count its value."""
        seat = node.seat
        self._masks[seat] = node.mask
        self._threats[seat] = node.threats
        self._stocks[seat] = node.stock
        if seat == self._me:
            if value > node.best:
                node.best = value
                if value > node.alpha:
                    node.alpha = value
                    node.killer = 1 << (node.move & 31)
        elif value < node.best:
            node.best = value
            if value < node.beta:
                node.beta = value
                node.killer = 1 << (node.move & 31)

    def _enter(self, node: _Node, move: int) -> "int | None":
        """Play `move`, and return the new position's value if it needs no search."""
        node.move = move
        seat, mask, free, to = node.seat, node.mask, node.free, move & 31
        self.work += 1
        if move < 32:
            self._stocks[seat] -= 1 << 2 * (to % 3)
            gain = 0
        else:
            self.work += _TACKLE_WORK
            origin = (move >> 5) - 1
            mask ^= 1 << origin
            free |= 1 << origin
            gain = -self._gain(seat, mask, free, origin) - _TACKLE_COST
            self._threats[seat] = threats_of(mask)
            self._stocks[seat] ^= _TACKLE
        # Only the root tries a winning move: elsewhere a win ends the search a ply sooner.
        if self._threats[seat] >> to & 1:
            return WIN - 1
        gain += self._gain(seat, mask, free, to)
        self._masks[seat] = mask | 1 << to
        score = node.score + gain if seat == self._me else node.score - gain
        return self._open(node, free ^ 1 << to, score)

    def _gain(self, seat: int, mask: int, free: int, slot: int) -> int:
        """What a piece in `slot` adds to the seat's prospects. Also notes its new threats."""
        gain = threats = 0
        rivals = FULL ^ free ^ mask if seat == self._me else self._masks[self._me]
        for pair in PARTNERS[slot]:
            held = pair & mask
            if held:
                threats |= pair ^ held
                if pair & free:
                    gain += _THREATENS
            elif pair & free == pair:
                gain += _OPENS
            elif pair & rivals:
                gain += _SPOILS
        self._threats[seat] |= threats
        return gain

    def _open(self, parent: _Node, free: int, score: int) -> "int | None":
        """Judge the position after the parent's move, or else stack it with its moves."""
        seat, ply, players = parent.seat, self._ply + 1, self._players
        for _ in range(players):
            seat = (seat + 1) % players
            stock = self._stocks[seat]
            places = free & _PLACEABLE[stock & 63]
            reach = free if stock & _TACKLE else places
            if reach:
                break
        else:
            return 0
        if self._threats[seat] & reach:
            return WIN - ply - 1 if seat == self._me else ply + 1 - WIN
        following = (seat + 1) % players
        danger = self.wins(following, free)
        depth = parent.depth
        if danger:
            if danger & (danger - 1) or not danger & reach:
                return WIN - ply - 2 if following == self._me else ply + 2 - WIN
            places &= danger
            reach = danger
        else:
            depth -= 1
            # Among several rivals, quiet Tackles would cost more depth than they are worth.
            if players > 2 and places:
                reach = 0
        if depth <= 0 or ply == MAX_PLIES:
            return score
        if ply == len(self._nodes):
            self._nodes.append(_Node())
        node = self._nodes[ply]
        self._seat_node(node, seat, free)
        node.score, node.depth, node.alpha, node.beta = score, depth, parent.alpha, parent.beta
        node.best = -WIN if seat == self._me else WIN
        node.places, node.origins = places, 0
        node.targets = reach if stock & _TACKLE else 0
        return None
