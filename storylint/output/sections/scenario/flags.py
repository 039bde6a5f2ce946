"""Where each flag is set, cleared and tested."""

from collections.abc import Iterator

from storylint.model.logic import Kind
from storylint.output.section import Data
from storylint.output.sections.lists import names
from storylint.output.sections.scenario.common import section
from storylint.output.sections.scenario.variables import switch_lines, variables_data

_IDLE = {"never_checked": "Set but never tested", "unused": "Declared but never used"}


def _tell(flags: list[Data]) -> Iterator[str]:
    tested = [flag for flag in flags if flag["status"] not in _IDLE]
    yield from switch_lines(tested, "set", "cleared", "needed but never set")
    for status, heading in _IDLE.items():
        if idle := [flag["name"] for flag in flags if flag["status"] == status]:
            yield f"{heading} ({len(idle):,}): {names(idle)}"


SECTION = section("flags", "Flags", 320, lambda story: variables_data(story, Kind.FLAG), _tell)
