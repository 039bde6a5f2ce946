"""Which passages and widgets a piece of markup runs."""

from collections.abc import Mapping
from functools import cache

from storylint.formats.twine.tree import Body, Call, Constant, Include, Widget
from storylint.formats.twine.walking import walk


class CallGraph:
    def __init__(self, bodies: Mapping[str, Body], widgets: Mapping[str, Widget]) -> None:
        self.bodies, self._widgets = bodies, widgets
        self._calls_in = cache(lambda body: [each for each in walk(body) if isinstance(each, Include | Call)])

    def callee_of(self, call: Include | Call) -> Body:
        """Empty where it names none."""
        if isinstance(call, Call):
            return self._widgets[call.name].body if call.name in self._widgets else ()
        return self.bodies.get(str(call.target.value), ()) if isinstance(call.target, Constant) else ()

    def named_in(self, body: Body) -> list[Body]:
        return [self.callee_of(each) for each in self._calls_in(body)]

    def run_with(self, body: Body) -> list[Body]:
        """The markup, and all that may run while it is drawn."""
        found, seen = [body], {body}
        for each in found:
            if any(
                isinstance(call, Include) and not isinstance(call.target, Constant) for call in self._calls_in(each)
            ):
                return [body, *self.bodies.values()]
            found += (new := [callee for callee in dict.fromkeys(self.named_in(each)) if callee not in seen])
            seen.update(new)
        return found
