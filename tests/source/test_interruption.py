import pytest

from storylint.formats.kleene.reader.file import read_scenario
from storylint.model.errors import CancelledError
from storylint.source.files import Files
from storylint.source.interruption import interruptibly
from tests.stories import SOUND


def test_reading_can_be_given_up_at_any_checkpoint_and_then_done_afresh(write):
    path = write({"s.yaml": SOUND}) / "s.yaml"
    calls = []
    interruptibly(lambda: read_scenario(Files(), path), lambda: calls.append(None))
    assert len(calls) > 10
    for allowed in range(len(calls)):
        turns = iter(range(allowed))

        def checkpoint(turns=turns):
            if next(turns, None) is None:
                raise CancelledError

        with pytest.raises(CancelledError):
            interruptibly(lambda: read_scenario(Files(), path), checkpoint)
    assert list(read_scenario(Files(), path).scenario.nodes) == ["quay"]
