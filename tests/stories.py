"""Small stories that the tests of the engine and the commands share."""

SOUND = """\
name: The Last Ferry
start_node: quay
nodes:
  quay:
    narrative: The last ferry is casting off.
    choice:
      prompt: What now?
      options:
        - id: board
          text: Jump aboard
          next_node: homecoming
        - id: stay
          text: Let it go
          next_node: stranded
endings:
  homecoming: {type: victory, narrative: The ferry carries you home.}
  stranded: {type: death, narrative: The tide takes the quay.}
"""
TYPO = SOUND.replace("next_node: homecoming", "next_node: homecomming")
"""A broken link on line 11, column 22, which also cuts off an ending."""

_WORDS = ["lantern", "harbour", "orchard", "ledger", "willow", "compass", "thimble"]


def chapter(number, front_matter=""):
    words = " ".join(f"{_WORDS[(number * n) % 7]}{number}x{n}" for n in range(1, 120))
    head = f"---\n{front_matter}\n---\n" if front_matter else ""
    return f'{head}# Chapter {number}: Day {number}\n\n"Count them," she said.\n\nShe wrote down {words}.\n'


def serial(*numbers, front_matter=""):
    return {f"chapter_{number}.md": chapter(number, front_matter) for number in numbers}
