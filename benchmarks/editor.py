"""Times an edit's first findings beside a cold check: `python -m benchmarks.editor STORY EDITED-FILE`."""

import argparse
import contextlib
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

STORYLINT = str(Path(sys.executable).with_name("storylint"))
_NARRATIVE = re.compile(r"narrative: (?:[|>][-+]?\s+|[\"'])?")


class _Server:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._to, self._from = process.stdin, process.stdout
        self._ids = count()

    def tell(self, method: str, params: object = None, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._to.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._to.flush()

    def ask(self, method: str, params: object = None) -> None:
        id = next(self._ids)
        self.tell(method, params, id=id)
        self.wait_for(lambda message: message.get("id") == id)

    def wait_for(self, is_wanted: Callable[[dict[str, Any]], bool]) -> None:
        while True:
            headers = b"".join(iter(lambda: self._from.readline().rstrip(), b""))
            if not (length := re.search(rb"Content-Length: (\d+)", headers)):
                raise SystemExit("the server has stopped")
            message = json.loads(self._from.read(int(length[1])))
            if message.get("method") == "window/showMessage":
                raise SystemExit(message["params"]["message"])
            if is_wanted(message):
                return


@contextlib.contextmanager
def edit_to_findings(story: Path, edited: Path) -> Iterator[Callable[[], float]]:
    """Gives a function that types a word into `edited`, and returns the seconds until that version's findings come.

    The server is idle before and after each call. Nothing is saved.
    """
    uri, text = edited.resolve().as_uri(), edited.read_text(encoding="utf-8")
    middle = len(text) // 2
    narrative = _NARRATIVE.search(text, middle)
    offset = narrative.end() if narrative else text.index("\n\n", middle)
    at = {"line": text.count("\n", 0, offset), "character": offset - text.rfind("\n", 0, offset) - 1}
    versions = count(2)
    with subprocess.Popen([STORYLINT, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        server = _Server(process)

        def settle() -> None:
            # The server can tell that a file is in no story only when its check is over.
            server.ask("textDocument/documentSymbol", {"textDocument": {"uri": f"{uri}.none"}})

        def edit() -> float:
            version, started = next(versions), time.perf_counter()
            change = {"range": {"start": at, "end": at}, "text": "rain "}
            document = {"uri": uri, "version": version}
            server.tell("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
            server.wait_for(lambda message: document.items() <= message.get("params", {}).items())
            seconds = time.perf_counter() - started
            settle()
            return seconds

        root = story.resolve().as_uri() if story.is_dir() else None
        capabilities = {
            "general": {"positionEncodings": ["utf-32"]},
            "textDocument": {"publishDiagnostics": {"relatedInformation": True}},
        }
        server.ask("initialize", {"processId": None, "rootUri": root, "capabilities": capabilities})
        server.tell("initialized", {})
        server.tell(
            "textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "", "version": 1, "text": text}}
        )
        settle()
        yield edit
        server.ask("shutdown")
        server.tell("exit")


def main() -> None:
    from benchmarks.speed import Cost, cold, in_turns

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("story", type=Path)
    parser.add_argument("edited", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with edit_to_findings(arguments.story, arguments.edited) as edit:
        ours, peer = in_turns(lambda: Cost(edit()), cold(arguments.story), arguments.rounds)
    print(f"{ours.seconds / peer.seconds:.2f} x (target 0.2)  {ours.seconds:.2f} s : {peer.seconds:.2f} s")


if __name__ == "__main__":
    main()
