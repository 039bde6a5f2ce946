name: Low Water
description: A midwife has two hours to cross the sands before the tide does.

initial_character:
  name: Nurse Ansa Reyle
  traits: {nerve: 2, warmth: 3}
  inventory: [watch]
  relationships: {gran_tolley: 0}

initial_world:
  time: 0
  scheduled_events:
    - {event_id: fog_falls, trigger_at: 4200, consequences: []}
    - {event_id: tide_turns, trigger_at: 7200, consequences: []}

start_node: surgery

nodes:
  surgery:
    narrative: |
      The boy on your step is wet to the thighs. He has run the three miles from Holm Island,
      and all he can say is that Mam started at noon and Gran says come.
    choice:
      prompt: It is ten at night. The tide turns at twelve.
      options:
        - id: question_boy
          text: Sit him by the stove and get the rest out of him
          cell: chooses
          consequence:
            - {type: advance_time, amount: 15, unit: minutes}
          next_node: boys_story
        - id: pack
          text: Pack at once
          cell: chooses
          next_node: dispensary

  boys_story:
    narrative: |
      It comes out between swallows of cocoa. Gran felt a foot where a head should be.
      Gran said not to tell you that, in case you didn't come.
    on_enter:
      - {type: set_flag, flag: knows_breech}
    choice:
      prompt: You have seen two breech births, and been in charge of neither.
      options:
        - id: read_up
          text: Take down the textbook
          consequence:
            - {type: advance_time, amount: 15, unit: minutes}
            - {type: modify_trait, trait: nerve, delta: 2}
          next_node: dispensary
        - id: promise
          text: Tell him that you have done dozens
          consequence:
            - {type: modify_trait, trait: nerve, delta: 1}
          next_node: dispensary

  dispensary:
    narrative: Your bag takes one hand. The other is free for one thing more.
    choice:
      prompt: What do you carry?
      options:
        - id: take_lantern
          text: The storm lantern
          consequence:
            - {type: gain_item, item: lantern}
          next_node: high_street
        - id: take_oilskin
          text: The doctor's oilskin
          consequence:
            - {type: modify_trait, trait: warmth, delta: 2}
          next_node: high_street

  high_street:
    scene_break: true
    narrative: Two windows are lit in the whole of Saltby, one at the Pilot Boat and one in the vestry.
    choice:
      prompt: Either would cost you minutes.
      options:
        - id: try_inn
          text: Look for the ferryman at the inn
          consequence:
            - {type: advance_time, amount: 20, unit: minutes}
          next_node: inn
        - id: try_vestry
          text: Knock at the vestry
          consequence:
            - {type: advance_time, amount: 10, unit: minutes}
          next_node: vestry
        - id: go_down
          text: Go straight down to the shore
          next_node: slipway

  inn:
    narrative: |
      Osk has not taken a boat over the bar by night since the one that came back without his brother.
      He tells this to his glass.
    choice:
      prompt: The room has gone quiet.
      options:
        - id: offer_watch
          text: Lay your father's watch on the table
          precondition: {type: has_item, item: watch}
          consequence:
            - {type: lose_item, item: watch}
          next_node: osk_stands
        - id: shame_him
          text: Ask the room which of them will tell the boy
          precondition: {type: trait_minimum, trait: nerve, minimum: 3}
          next_node: osk_stands
        - id: talk
          text: Sit down beside him
          cell: unknown
          next: improvise
          improvise_context:
            theme: a man who is afraid of the water
            permits: ["brother|sorry|listen"]
            blocks: ["coward|drunk"]
            limbo_fallback: He turns the glass a quarter turn.
          outcome_nodes: {discovery: osk_stands, constraint: slipway}
        - id: leave
          text: Leave him to it
          cell: avoids
          next_node: slipway

  osk_stands:
    narrative: He finishes the glass. "There'll be water enough to float her when the tide turns. Not before."
    on_enter:
      - {type: set_flag, flag: boat_promised}
    choice:
      prompt: That is a long time to stand still.
      options:
        - id: borrow_coat
          text: Take the coat that the landlady holds out
          consequence:
            - {type: modify_trait, trait: warmth, delta: 1}
          next_node: slipway
        - id: take_dram
          text: Take the dram that she holds out in the other hand
          consequence:
            - {type: modify_trait, trait: nerve, delta: 1}
          next_node: slipway

  vestry:
    narrative: The sexton is splicing a bell rope. He looks at your bag, then at the window, where the stars are going soft.
    choice:
      prompt: '"Fog," he says. "What do you need?"'
      options:
        - id: ask_for_bell
          text: Ask him to ring, so that you can keep the sound at your back
          consequence:
            - type: schedule_event
              event_id: bell_rings
              delay: {amount: 45, unit: minutes}
              consequences:
                - {type: modify_trait, trait: nerve, delta: 1}
          next_node: slipway
        - id: ask_for_rope
          text: Ask for the old rope
          consequence:
            - {type: gain_item, item: rope}
          next_node: slipway

  slipway:
    scene_break: true
    narrative: The road goes down the slip and simply stops. Beyond it a line of poles walks out into the dark.
    choice:
      prompt: Holm is one yellow window, very small.
      options:
        - id: walk
          text: Take off your shoes and walk
          cell: chooses
          consequence:
            - {type: advance_time, amount: 20, unit: minutes}
          next_node: sands
        - id: wait_for_boat
          text: Wait for Osk and the water
          precondition: {type: flag_set, flag: boat_promised}
          consequence:
            - {type: advance_time, amount: 90, unit: minutes}
          next_node: boat
        - id: wait_for_day
          text: Go home, and cross on the morning ebb
          cell: avoids
          next_node: morning_ebb

  sands:
    narrative: The poles bend north in a long curve. The window lies dead ahead, across half the distance.
    choice:
      prompt: The sand is ribbed and hard, so far.
      options:
        - id: follow_poles
          text: Keep to the poles
          cell: avoids
          consequence:
            - {type: advance_time, amount: 40, unit: minutes}
          next_node: last_pole
        - id: cut_across
          text: Make straight for the window
          cell: chooses
          consequence:
            - {type: advance_time, amount: 15, unit: minutes}
          next_node: soft_ground

  soft_ground:
    narrative: The ribs smooth out. The ground shivers like a horse's flank and takes you to the knee.
    choice:
      prompt: The timbers of a wreck stand four yards off.
      options:
        - id: throw_rope
          text: Throw the rope over one
          precondition: {type: has_item, item: rope}
          next_node: gully
        - id: lie_back
          text: Lie back in the cold, and work loose an inch at a time
          consequence:
            - {type: advance_time, amount: 45, unit: minutes}
            - {type: modify_trait, trait: warmth, delta: -2}
          next_node: gully
        - id: struggle
          text: Pull, hard
          consequence:
            - {type: character_dies, reason: held fast until the flood}
          next_node: the_sands_keep

  last_pole:
    narrative: The winter gales have had the rest of the poles. You stand with your hand on the last one.
    choice:
      prompt: Which way?
      options:
        - id: steer_by_window
          text: Steer by the window
          precondition: {type: event_not_triggered, event_id: fog_falls}
          next_node: gully
        - id: steer_by_bell
          text: Put the bell at your back
          precondition: {type: event_triggered, event_id: bell_rings}
          next_node: gully
        - id: feel_the_way
          text: Let go, and cast about
          consequence:
            - {type: advance_time, amount: 20, unit: minutes}
          next_node: fog

  fog:
    narrative: It comes without a sound. You turn round once, and after that every way is the same way.
    choice:
      prompt: Somewhere, water is trickling.
      options:
        - id: find_footprints
          text: Hold the lantern low and look for the boy's footprints
          precondition: {type: has_item, item: lantern}
          next_node: gully
        - id: follow_trickle
          text: Follow the sound
          consequence:
            - {type: advance_time, amount: 30, unit: minutes}
            - {type: modify_trait, trait: nerve, delta: -1}
          next_node: gully

  gully:
    scene_break: true
    narrative: The Swatch is the last channel, and the first to fill. On this side stands a refuge box on stilts.
    choice:
      prompt: You can smell peat smoke from the other bank.
      options:
        - id: wade
          text: Wade it, with the bag on your head
          precondition: {type: event_not_triggered, event_id: tide_turns}
          next_node: landing
        - id: swim
          text: Swim it
          precondition:
            type: all_of
            conditions:
              - {type: event_triggered, event_id: tide_turns}
              - {type: trait_minimum, trait: warmth, minimum: 3}
          consequence:
            - {type: modify_trait, trait: warmth, delta: -2}
          next_node: landing
        - id: climb
          text: Climb to the refuge
          cell: avoids
          next_node: refuge

  refuge:
    narrative: Six feet square, with a bench. Others have cut their names in it, and the hours they waited.
    choice:
      prompt: The sea comes in underneath.
      options:
        - id: signal
          text: Swing the lantern until someone on Holm sees it
          precondition: {type: has_item, item: lantern}
          consequence:
            - {type: advance_time, amount: 1, unit: hours}
          next_node: landing
        - id: sit_it_out
          text: Cut your name with the rest
          next_node: morning_ebb

  boat:
    scene_break: true
    narrative: Osk rows without a word until you hear the bar, a long tearing noise. Then he stops rowing.
    choice:
      prompt: The boat begins to swing broadside.
      options:
        - id: take_oar
          text: Take an oar, and count the strokes aloud
          consequence:
            - {type: modify_trait, trait: nerve, delta: 1}
            - {type: modify_trait, trait: warmth, delta: -1}
          next_node: landing
        - id: go_round
          text: Tell him that the long way round will do
          cell: avoids
          consequence:
            - {type: advance_time, amount: 50, unit: minutes}
          next_node: landing

  landing:
    scene_break: true
    narrative: Shingle, then turf, then a door with an old woman in it. "You took your time," says Gran Tolley.
    choice:
      prompt: She has delivered every soul on this island, and she does not move aside.
      options:
        - id: ask_her
          text: Ask what she has found, and what she has tried
          consequence:
            - {type: modify_relationship, npc: gran_tolley, delta: 5}
            - {type: set_flag, flag: knows_breech}
          next_node: kitchen
        - id: push_past
          text: Say that you will take over now
          consequence:
            - {type: modify_relationship, npc: gran_tolley, delta: -5}
            - {type: modify_trait, trait: nerve, delta: 1}
          next_node: kitchen

  kitchen:
    narrative: Every pan in the house is on the boil. Your fingers are too cold to undo the buckle of your bag.
    choice:
      prompt: Overhead, a cry, and then a worse quiet.
      options:
        - id: thaw
          text: Give your hands five minutes in a basin
          consequence:
            - {type: advance_time, amount: 5, unit: minutes}
            - {type: modify_trait, trait: warmth, delta: 2}
          next_node: bedside
        - id: go_up
          text: Go up as you are
          next_node: bedside

  bedside:
    narrative: Ines Tolley is grey with tiredness, and polite. She is sorry to have brought you out.
    choice:
      prompt: The child is coming feet first.
      options:
        - id: by_the_book
          text: Do it as the book says, and keep your hands off until the last
          cell: chooses
          precondition:
            type: all_of
            conditions:
              - {type: flag_set, flag: knows_breech}
              - {type: trait_minimum, trait: nerve, minimum: 4}
          next_node: delivery
        - id: with_gran
          text: Let Gran get her onto her knees, the island way
          precondition: {type: relationship_minimum, npc: gran_tolley, minimum: 5}
          next_node: delivery
        - id: save_mother
          text: Think only of the mother
          cell: avoids
          next_node: one_of_two

  delivery:
    narrative: A heel, a hip, a shoulder, the other shoulder. A girl, the colour of slate, and perfectly still.
    choice:
      prompt: No one in the room is breathing.
      options:
        - id: breathe_for_her
          text: Breathe for her
          precondition: {type: time_elapsed_maximum, amount: 150, unit: minutes}
          next_node: first_cry
        - id: rub_her
          text: Rub her with your warm hands, and do not stop
          precondition: {type: trait_minimum, trait: warmth, minimum: 4}
          next_node: first_cry
        - id: cover_her
          text: Turn back to Ines
          next_node: one_of_two

  first_cry:
    scene_break: true
    narrative: She sneezes. Then she tells the whole island what she thinks of it.
    choice:
      prompt: Towards dawn, Gran mentions that the cottage by the well is empty, and that she is eighty-one.
      options:
        - id: go_home
          text: Say that you have a clinic at nine
          next_node: both_alive
        - id: stay
          text: Ask whether the roof is sound
          precondition: {type: relationship_minimum, npc: gran_tolley, minimum: 5}
          consequence:
            - {type: character_departs, reason: stays on Holm}
          next_node: the_holm_nurse

endings:
  both_alive:
    type: victory
    narrative: You walk back on the ebb with a dozen eggs. In the register there is room only for "breech, living".
  the_holm_nurse:
    type: transcendence
    narrative: The county writes twice to ask where you are. After that it sends your pay across with the coal.
  one_of_two:
    type: unchanged
    narrative: Ines lives, and thanks you. For years you will lie awake and spend those minutes differently.
  morning_ebb:
    type: unchanged
    narrative: You reach Holm at eight, in sunshine. From the shore you cannot tell whether the curtains are drawn.
  the_sands_keep:
    type: death
    narrative: They find the bag at Easter, with everything in it dry.
