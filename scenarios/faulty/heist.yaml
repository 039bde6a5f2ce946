# This scenario has four faults on purpose. `storylint check` finds each of them.
name: The Meridian Job
description: Your grandmother's violin is in a bank that says it has never heard of her.

initial_character:
  name: Wren
  traits: {nerve: 3}
  inventory: [keycard]

start_node: lobby

nodes:
  lobby:
    narrative: |
      The night porter knows a copied keycard when he sees one. He also knows someone who would pay
      four hundred for it, and he is prepared to be looking the other way in either case.
    choice:
      prompt: He waits.
      options:
        - id: sell_keycard
          text: Sell it. There are always the air ducts
          consequence:
            - {type: lose_item, item: keycard}
            - {type: modify_trait, trait: nerve, delta: 2}
          next_node: corridor
        - id: keep_keycard
          text: Wish him a quiet shift
          next_node: corridor
        - id: walk_out
          text: Discover that you are in the wrong building
          next_node: empty_handed

  corridor:
    narrative: Thirty yards of carpet. A grille at ankle height, the manager's door, and a guard with a crossword.
    choice:
      prompt: He is stuck on nine down.
      options:
        - id: crawl_vent
          text: Take the duct, and drop into the vault
          next_node: vault
        - id: try_office
          text: Slip into the manager's office
          next_node: ofice
        - id: bluff_guard
          text: Give him nine down, and ask him to carry the violin to your car
          precondition: {type: trait_minimum, trait: nerve, minimum: 8}
          next_node: encore

  office:
    narrative: The deposit slip is in the second drawer. It has her signature on it, and no date of withdrawal.
    choice:
      prompt: It would be enough for a lawyer.
      options:
        - id: take_slip
          text: Take the slip and go home
          next_node: day_in_court
        - id: go_on
          text: You did not come for paper
          next_node: corridor

  vault:
    narrative: The duct is nine feet up, and stays there. The violin is in box 114, and still nearly in tune.
    choice:
      prompt: The door has a card reader on this side too.
      options:
        - id: swipe_out
          text: Swipe out
          precondition: {type: has_item, item: keycard}
          next_node: loading_bay

  loading_bay:
    narrative: One fire door, wired, stands between you and the street.
    choice:
      prompt: A bus is due in two minutes.
      options:
        - id: stroll
          text: Open it gently, and stroll
          precondition: {type: flag_set, flag: alarm_cut}
          next_node: encore
        - id: run
          text: Kick it, and run
          next_node: encore

endings:
  encore:
    type: victory
    narrative: She plays it on Sunday, badly, and asks no questions.
  day_in_court:
    type: victory
    narrative: It takes three years. She lives four, out of spite.
  empty_handed:
    type: unchanged
    narrative: You buy her a radio.
