"""Names for causes. A fault that `explains` one takes in every fault that is `because` of it."""

from storylint.model.logic import Variable
from storylint.model.scenario import Link

MALFORMED_OUTLINE = "malformed"
"""`nodes`, `endings` or the start could not be read."""


def malformed(node: str) -> str:
    """The node's options could not all be read."""
    return f"malformed:{node}"


def misplaced(name: str) -> str:
    """A flag or an item is tested in a list of consequences, where it was surely meant to be given."""
    return f"misplaced:{name}"


def broken(link: Link) -> str:
    return f"link:{link.target}"


def unreached(place: str) -> str:
    """No player comes to this node or ending."""
    return f"place:{place}"


def never_true(variable: Variable) -> str:
    return f"{variable.kind}:{variable.name}"
