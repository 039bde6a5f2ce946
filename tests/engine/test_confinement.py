from pathlib import Path

import pytest

from tests.stories import TYPO, serial


@pytest.fixture
def outside(write, monkeypatch):
    """A folder beside the project, which is the working folder."""
    top = write({f"project/{name}": text for name, text in serial(1, 2, 3).items()} | {"outside/game.yaml": TYPO})
    monkeypatch.chdir(top / "project")
    return top / "outside"


def refused(result, outside):
    is_untouched = {path.name: path.read_text() for path in outside.iterdir()} == {"game.yaml": TYPO}
    return is_untouched and result.exit_code == 2 and "outside the project" in result.stderr


@pytest.mark.parametrize("baseline", ["../outside/known.json", "door/known.json", ".git/known.json"])
def test_settings_cannot_put_the_baseline_outside(cli, outside, baseline):
    Path("door").symlink_to(outside)
    Path("storylint.yaml").write_text(f"baseline: {baseline}")
    assert refused(cli("check", "--write-baseline"), outside)
    assert refused(cli("check", "..", "--write-baseline"), outside)


def test_a_baseline_may_lie_anywhere_in_the_repository_or_where_the_user_says(cli, outside):
    assert cli("check", "--write-baseline", "--baseline", outside / "named.json").exit_code == 0
    (outside.parent / ".git").mkdir()
    Path("storylint.yaml").write_text("baseline: ../outside/known.json")
    assert cli("check", "--write-baseline").exit_code == 0
    assert {path.name for path in outside.glob("*.json")} == {"named.json", "known.json"}


@pytest.mark.parametrize(
    ("link", "target", "command"),
    [
        ("emotional-arc", "", ["track"]),
        ("pacing_report.json", "new.json", ["track"]),
        ("storylint-baseline.json", "new.json", ["check", "--write-baseline"]),
        ("found.sarif", "new.json", ["check", "--sarif-file", "found.sarif"]),
        ("summary.md", "new.md", ["check", "--summary-file", "summary.md"]),
        ("reports", "", ["analyze", "-o", "reports/today.txt"]),
        ("game.yaml", "game.yaml", ["check", "--fix"]),
    ],
)
def test_a_link_is_not_followed_out(cli, outside, link, target, command):
    Path(link).symlink_to(outside / target)
    assert refused(cli(*command), outside)


@pytest.mark.parametrize("link", ["storylint.yaml", "storylint-baseline.json", ".pre-commit-config.yaml"])
def test_init_follows_no_link(cli, outside, link):
    Path(link).symlink_to(outside / "new")
    cli("init", "--baseline", "--hook")
    assert not (outside / "new").exists()
