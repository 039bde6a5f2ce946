import ast

LAYERS = [
    "source",
    "model",
    "settings",
    "program",
    "prover",
    "branching",
    "formats",
    "manuscript",
    "analysis",
    "engine",
    "output",
    "lsp",
    "cli",
]


def imports(path):
    body = ast.parse(path.read_text(encoding="utf-8")).body
    run = [each for each in body if not (isinstance(each, ast.If) and ast.unparse(each.test) == "TYPE_CHECKING")]
    for node in ast.walk(ast.Module(run, [])):
        if isinstance(node, ast.ImportFrom | ast.Import):
            names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            yield from (name for name in names if name.partition(".")[0] == "storylint")


def test_each_layer_imports_only_from_those_above(repository):
    upward = [
        (path.name, name)
        for index, layer in enumerate(LAYERS)
        for path in (repository / "storylint" / layer).rglob("*.py")
        for name in imports(path)
        if f"{name}.".split(".")[1] not in LAYERS[: index + 1]
    ]
    assert upward == []


def test_rules_import_only_the_api_for_rules(repository):
    used = {(name, path.name) for path in (repository / "rules").rglob("*.py") for name in imports(path)}
    assert {name for name, _ in used} == {"storylint.plugin"}, [each for each in used if each[0] != "storylint.plugin"]
