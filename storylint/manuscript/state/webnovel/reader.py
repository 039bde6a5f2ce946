"""A webnovel-writer project: state file, index, summaries and commits."""

from dataclasses import replace

from storylint.manuscript.project import Project
from storylint.manuscript.state.json_files import load
from storylint.manuscript.state.threads import with_logged
from storylint.manuscript.state.webnovel.commits import FOLDER, read_commits
from storylint.manuscript.state.webnovel.index import read_index
from storylint.manuscript.state.webnovel.state import read_state, read_state_tables
from storylint.manuscript.state.webnovel.summaries import read_summaries
from storylint.model.ledger import Ledger


def read_webnovel(project: Project) -> Ledger:
    state = load(project, ".webnovel/state.json")
    path = project.root / ".webnovel/index.db"
    own = read_state(state)
    index = read_index(path) if project.files.is_file(path) else Ledger()
    # The same history may stand in three places, and read thrice it would look replayed. The index comes first.
    early = read_state_tables(state)
    tables = index.filled_from(early)
    commits = read_commits(project, known=tables)
    tables = tables.filled_from(commits)
    tables = replace(
        tables,
        threads=with_logged(own.threads, tables.threads),
        entities=index.entities + early.entities or commits.entities,
        aliases=index.aliases + early.aliases or commits.aliases,
        # With the index unread, the entities are not all known.
        references=() if index.unread and not index.entities else index.references + early.references,
    )
    summaries = read_summaries(project, plot_only=project.files.is_folder(project.root / FOLDER))
    return Ledger.joined(replace(own, threads=()), tables, summaries)
