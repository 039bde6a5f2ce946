import json

import pytest

_ENDINGS = {"win": "victory", "die": "death", "home": "unchanged"}


def _option(position, written):
    option = {"next_node": written} if isinstance(written, str) else written
    return {"id": f"o{position}", "text": "Go on", **option}


def _node(written):
    node = {"options": written} if isinstance(written, list) else dict(written)
    options = [_option(position, option) for position, option in enumerate(node.pop("options"), 1)]
    return {"narrative": "Rain.", "choice": {"prompt": "Well?", "options": options}, **node}


@pytest.fixture
def tale():
    """Files for a scenario that starts at its first node.

    A node is a list of options, or a mapping with `options`. An option is a target or a mapping, and its id is
    `o1`, `o2` and so on. The endings `win`, `die` and `home` exist where something names them.
    """

    def tale(nodes, endings=None, character=None, world=None, **top):
        if endings is None:
            endings = {name: kind for name, kind in _ENDINGS.items() if f'"{name}"' in json.dumps(nodes)}
        story = {
            "name": "Tale",
            "initial_character": {"name": "Ida", **(character or {})},
            "initial_world": {"current_location": "quay", **(world or {})},
            "start_node": next(iter(nodes)),
            "endings": {name: {"narrative": "The end.", "type": kind} for name, kind in endings.items()},
            "nodes": {name: _node(node) for name, node in nodes.items()},
            **top,
        }
        lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in story.items())
        return {"story.yaml": "".join(lines)}

    return tale


@pytest.fixture
def report(write, cli):
    """One section's JSON. Its text is made too, to see that it can be."""

    def report(files, section):
        write(files)
        text, data = (cli("analyze", "--only", section, "--format", form) for form in ("text", "json"))
        assert (text.exit_code, data.exit_code) == (0, 0), text.output
        return json.loads(data.stdout)["stories"][0][section.replace("-", "_")]

    return report


@pytest.fixture
def messages(lint):
    return lambda files, *rules: [finding.message for finding in lint(files, *rules)]
