import json
import pkgutil

import pytest
import storylint_rules.emotion

RULES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(storylint_rules.emotion.__path__)]


@pytest.fixture
def emotion_rules():
    return RULES


@pytest.fixture
def serial():
    """One episode for each argument, with a marker for each of the beats that `;` parts in it."""

    def serial(*episodes, settings=None, state=None):
        files = {}
        for number, beats in enumerate(episodes, 1):
            markers = "".join(f"<!-- emotion: {beat.strip()} -->\n" for beat in beats.split(";") if beat)
            files[f"episode_{number}.md"] = f"# Episode {number}\n\n{markers}Ines counts the fares.\n"
        if settings:
            files["storylint.yaml"] = settings
        if state:
            files["state.json"] = json.dumps(state, indent=1, ensure_ascii=False)
        return files

    return serial


@pytest.fixture
def said(lint):
    """The messages of the given rules, or of all the emotion rules."""
    return lambda files, *rules: [finding.message for finding in lint(files, *(rules or RULES))]
