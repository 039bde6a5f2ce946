from storylint.engine.cache import Cache, user_cache_folder
from storylint.lsp.memory import Memory


def recall(cache, key, value):
    with cache.shelf("a story", "salt"):
        return cache.remember("kind", key, lambda: value)


def test_only_the_first_check_of_a_story_uses_the_disk(tmp_path, monkeypatch):
    monkeypatch.setenv("STORYLINT_CACHE_DIR", str(tmp_path))
    recall(Cache(user_cache_folder()), "saved", "from the command")
    written = {path: path.read_bytes() for path in tmp_path.iterdir()}
    memory = Memory(checkpoint=lambda: None)
    assert [recall(memory, "saved", "anew") for _ in range(2)] == ["from the command"] * 2
    assert recall(memory, "unsaved", "anew") == "anew"
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == written
