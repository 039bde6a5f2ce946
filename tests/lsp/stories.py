VAULT = """\
name: The Vault
start_node: lobby
initial_character:
  flags:
    alarm_off: false
nodes:
  lobby:
    title: The lobby
    narrative: |
      Marble, and a sleeping guard.
      next_node: is painted on the wall.
    choice:
      prompt: What now?
      options:
        - id: steal
          text: Lift his card
          consequence:
            - {type: gain_item, item: keycard}
            - type: set_flag
              flag: alarm_off
              value: true
          next_node: corridor
        - {id: leave, text: Leave, next_node: 'caught'}
  corridor:
    narrative: A long corridor.
    choice:
      prompt: What now?
      options:
        - {id: enter, text: Go in, next_node: vault}
        - {id: back, text: Give up, next_node: "caught"}
  vault:
    narrative: The door shuts behind you.
    choice:
      prompt: What now?
      options:
        - id: swipe
          text: Swipe the card
          precondition: {type: has_item, item: keycard}
          next_node: rich
        - id: shout
          text: Shout
          precondition: {type: flag_set, flag: alarm_off}
          next_node: caught
endings:
  rich: {type: victory, narrative: You are rich.}
  caught: {type: death, narrative: You are caught.}
"""
TRAP = VAULT.replace("text: Leave, next_node: 'caught'", "text: Leave, next_node: corridor")
"""A player who leaves the card is shut in the vault, which only a proof shows."""


def corridor(rooms):
    """A story with enough nodes that an edit to one leaves most of it alone."""
    nodes = [
        f"""\
  room_{n}:
    narrative: |
      Room {n}.
    choice:
      prompt: "What now?"
      options:
        - id: on_{n}
          text: Go on
          next_node: {f"room_{n + 1}" if n + 1 < rooms else "out"}
          precondition: {{type: flag_set, flag: lever_{n - 1}}}
        - {{id: pull, text: Pull, consequence: [{{type: set_flag, flag: lever_{n}, value: true}}], next_node: room_{n}}}
        - {{id: rest, text: 'Lie down', next_node: lost}}

"""
        for n in range(rooms)
    ]
    head = "name: The Corridor\nstart_node: room_0\ninitial_character:\n  flags: {lever_-1: true}\nnodes:\n"
    endings = "endings:\n  out: {type: victory, narrative: Air.}\n  lost: {type: death, narrative: Dark.}\n"
    return "".join((head, *nodes, endings))


HOUSE = """\
INCLUDE cellar.ink
VAR lamp = false
-> hall

=== hall ===
A hall, with a lamp on the table.
* (take) [Take it]
    ~ lamp = true
    -> hall
+ [Go down] -> cellar
"""
CELLAR = """\
=== cellar ===
It is dark.
+ {lamp} [Look around] -> vault
+ [Give up] -> END

= vault
Gold.
-> END
"""
MANOR = """\
:: StoryTitle
The Manor

:: StoryData
{"ifid": "D674C58C-DEFA-4F70-B7A2-27742230C0FC", "format": "SugarCube", "format-version": "2.37.3", "start": "Hall"}

:: Hall
<<set $key to true>>A key hangs by the stairs.
[[Go up->Attic]]
"""
ROOMS = """\
:: Attic [dusty] {"position": "100,100"}
A skylight, with a lock.
<<if $key>>[[Climb out|Roof]]<</if>>
[[Leave->Street]]

:: Roof [ending]
Stars. The End.

:: Street [ending]
Rain. The End.
"""
