"""The rules of each built-in algorithm, as the debugger lists them."""

from typing import NamedTuple


class Rule(NamedTuple):
    """A rule in words, and how `State.rule` begins when it has just been applied."""

    text: str
    applied: tuple[str, ...]


def _rule(text: str, *applied: str) -> Rule:
    return Rule(text, applied)


_ALONG_WALLS = [
    _rule("No wall in hand: go straight on", "no wall to hold"),
    _rule("A wall ahead: put a hand on it", "a wall: putting"),
    _rule("Open on the hand's side: turn there", "open on the hand's side", "taking the first way"),
    _rule("Open ahead: go along the wall", "along the wall"),
    _rule("A corner: turn away from the hand", "a corner"),
]
_PLEDGE = [*_ALONG_WALLS, _rule("The turns add up to zero: let go", "the counter is zero")]
_SETTLE = "Take the first of the queue. Its cost is final. Queue its neighbours, by"

RULES = {
    "pledge": _PLEDGE,
    "pledge-left": _PLEDGE,
    "wall-left": _ALONG_WALLS,
    "wall-right": _ALONG_WALLS,
    "compass": [*_ALONG_WALLS, _rule("Facing the first direction: let go", "facing the chosen")],
    "tremaux": [
        _rule("A dead end: turn back", "a dead end"),
        _rule("A known junction, by a new passage: turn back", "a known junction"),
        _rule("Else take a passage with no mark", "taking an unmarked"),
        _rule("Else take one with one mark", "going back by"),
    ],
    "random-mouse": [
        _rule("A junction: pick a way at random", "a junction"),
        _rule("A passage: follow it", "following"),
        _rule("A dead end: turn back", "a dead end"),
    ],
    "ball-of-string": [
        _rule("A way to a new place: unwind the string", "unwinding"),
        _rule("Else wind the string in", "turbo"),
    ],
    "explorer": [
        _rule("The finish is on the map: go there", "the finish is on"),
        _rule("Else go to the map's nearest edge", "heading for"),
    ],
    "flood-fill": [
        _rule(
            "Number the cells by their distance to the goal, as if unseen walls were open", "flood"
        ),
        _rule("Step to a lower number", "stepping"),
        _rule("A new wall is in the way: number them again", "a new wall"),
    ],
    "dead-end-fill": [
        _rule("Fill a dead end back to its junction", "filling"),
        _rule("None is left: what is not filled is the route"),
    ],
    "wave": [_rule("Give the next number to every new neighbour of the front", "numbering")],
    "dijkstra": [_rule(f"{_SETTLE} their cost so far", "settling")],
    "a-star": [_rule(f"{_SETTLE} their cost so far plus an estimate of the rest", "settling")],
}
