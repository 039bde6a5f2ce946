"""How each relationship moves, and what is asked of it."""

from storylint.model.logic import Kind
from storylint.output.sections.scenario.common import section
from storylint.output.sections.scenario.stats import stat_lines, stats_data

SECTION = section("relationships", "Relationships", 330, lambda story: stats_data(story, Kind.RELATIONSHIP), stat_lines)
