"""Reads what an author declared about pacing."""

from storylint.model.pacing import Plan
from storylint.readers.project import Project


def read_plan(project: Project) -> Plan:
    return Plan()
