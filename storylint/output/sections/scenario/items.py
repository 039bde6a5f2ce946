"""Where each item is gained, lost and needed."""

from storylint.model.logic import Kind
from storylint.output.sections.scenario.common import section
from storylint.output.sections.scenario.variables import switch_lines, variables_data

SECTION = section(
    "items",
    "Items",
    300,
    lambda story: variables_data(story, Kind.ITEM),
    lambda items: switch_lines(items, "gained", "lost", "needed but never gained"),
)
