name: Lost Property
description: Ten minutes before closing, someone comes to claim an umbrella that was handed in forty years ago.

initial_character:
  name: The clerk

start_node: counter

nodes:
  counter:
    narrative: |
      "Black," says the old woman. "With a duck's head. I left it on the 6.12." She does not say which 6.12,
      and the ticket that she slides across is of a colour the railway gave up before you were born.
    choice:
      prompt: The shutter is half down.
      options:
        - id: search
          text: Go and look on the back shelves
          cell: chooses
          precondition: {type: missing_item, item: umbrella}
          next_node: shelves
        - id: hand_over
          text: Lay the umbrella on the counter
          cell: chooses
          precondition: {type: has_item, item: umbrella}
          next_node: claim
        - id: close
          text: Say that nothing is kept beyond three months
          cell: avoids
          next_node: closing_time

  shelves:
    narrative: Behind the skis and the false teeth, there it is. Someone has dusted it, often. A paper is furled inside.
    on_enter:
      - {type: gain_item, item: umbrella}
    choice:
      prompt: Staff may not open lost property.
      options:
        - id: read
          text: Open it
          next_node: note
        - id: leave_furled
          text: Take it to her as it is
          cell: avoids
          next_node: counter

  note:
    narrative: |
      "To the lady on the 6.12. If you come for this I shall ask you to tea." It is in the handwriting of
      Mr Abara, who trained you, and who has put off retiring three times.
    choice:
      prompt: He is in the mess room, getting into his coat.
      options:
        - id: keep_in_mind
          text: Furl it again, and think
          consequence:
            - {type: set_flag, flag: read_note}
          next_node: counter
        - id: pocket_it
          text: Spare him, and put the note in your pocket
          cell: avoids
          next_node: returned

  claim:
    narrative: She runs a thumb over the duck's bill. "I'm clearing things up," she says. "Is there something to sign?"
    choice:
      prompt: There is one form.
      options:
        - id: sign
          text: Show her where
          next_node: returned
        - id: fetch_abara
          text: Say that a claim this old needs the senior clerk
          cell: chooses
          precondition: {type: flag_set, flag: read_note}
          next_node: tea

endings:
  tea:
    type: victory
    narrative: You lock up alone. Across the concourse two people are sharing an umbrella, indoors.
  returned:
    type: unchanged
    narrative: In the morning Mr Abara looks for some time at the gap on the shelf. He retires in June.
  closing_time:
    type: unchanged
    narrative: '"No," she says, "I suppose not." It has come on to rain.'
