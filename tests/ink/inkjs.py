"""inkjs, the JavaScript port of ink's compiler and engine, in a process of its own."""

import json
import shutil
import subprocess
from pathlib import Path

DRIVER = Path(__file__).with_name("driver.mjs")


def is_installed():
    """Node finds it in a `node_modules` above this folder, or through NODE_PATH."""
    command = ["node", "-e", "require.resolve('inkjs/full')"]
    return bool(shutil.which("node")) and not subprocess.run(command, cwd=DRIVER.parent, capture_output=True).returncode


class Inkjs:
    def __enter__(self):
        self._node = subprocess.Popen(["node", DRIVER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        return self

    def __exit__(self, *_):
        self._node.communicate()

    def _ask(self, **request):
        print(json.dumps(request), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def open(self, path):
        """The compiler's errors."""
        return self._ask(open=str(path))["errors"]

    def choose(self, indexes, start=None):
        """The turns, which are fewer than asked for if a choice is not there."""
        return self._ask(choose=indexes, start=start)["turns"]

    def wander(self, seed, length):
        """The indexes and turns of a random play."""
        answer = self._ask(wander=length, seed=seed)
        return answer["chose"], answer["turns"]
