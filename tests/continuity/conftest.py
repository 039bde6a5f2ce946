import json
import sqlite3
from contextlib import closing

import pytest

from storylint.engine.registry import load_registry

SCHEMA = """
CREATE TABLE entities (id, canonical_name, type DEFAULT '角色', tier, first_appearance, last_appearance, current_json);
CREATE TABLE aliases (alias, entity_id, entity_type);
CREATE TABLE state_changes (entity_id, field, old_value, new_value, chapter);
CREATE TABLE relationships (from_entity, to_entity, chapter);
CREATE TABLE appearances (entity_id, chapter, mentions, confidence);
CREATE TABLE scenes (chapter, start_line, end_line, characters);
CREATE TABLE chapters (chapter, title, word_count);
CREATE TABLE story_events (event_id, chapter, event_type, payload_json);
CREATE TABLE chase_debt (id, source_chapter, due_chapter, original_amount, current_amount, status, interest_rate);
CREATE TABLE debt_events (debt_id, event_type);
"""


@pytest.fixture(scope="session")
def continuity_rules():
    return [id for id, rule in load_registry().rules.items() if ".continuity." in rule.check.__module__]


@pytest.fixture(scope="session")
def index():
    """The bytes of an index with these rows, each of which fills its table's first columns."""

    def index(**tables):
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(SCHEMA)
            for table, rows in tables.items():
                columns = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
                for row in rows:
                    names, marks = ", ".join(columns[: len(row)]), ", ".join("?" * len(row))
                    database.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", row)
            return database.serialize()

    return index


@pytest.fixture(scope="session")
def serial(index):
    """Chapter files, some with front matter or their own prose, and the records given."""

    def serial(count, front=None, prose=None, state=None, files=None, **tables):
        made = {}
        for number in range(1, count + 1):
            head = f"---\n{front[number]}\n---\n" if front and number in front else ""
            text = (prose or {}).get(number, f"The road went on for day {number}.")
            made[f"chapter_{number}.md"] = f"{head}# Chapter {number}\n\n{text}\n"
        if state is not None or tables:
            made[".webnovel/state.json"] = {"progress": {"current_chapter": count}} | (state or {})
        if tables:
            made[".webnovel/index.db"] = index(**tables)
        return {
            name: content if isinstance(content, str | bytes) else json.dumps(content, indent=1, ensure_ascii=False)
            for name, content in (made | (files or {})).items()
        }

    return serial


@pytest.fixture
def found(lint, continuity_rules):
    """The findings of the given rules; with none, every error and warning about continuity."""

    def found(files, *rules):
        return [each for each in lint(files, *(rules or continuity_rules)) if rules or each.severity != "note"]

    return found


@pytest.fixture
def said(found):
    return lambda files, *rules: [each.message for each in found(files, *rules)]
