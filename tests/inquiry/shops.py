"""One small story in each format: a purse of 2, a ring that is tested at 2 and costs 6, and a job that pays 2."""

KLEENE = """
    name: Market
    initial_character: {traits: {gold: 2, patience: 0.5}}
    start_node: market
    nodes:
      market:
        narrative: The stalls are open.
        choice:
          options:
            - id: buy
              text: buy
              precondition: {type: trait_minimum, trait: gold, minimum: 2}
              consequence: [{type: modify_trait, trait: gold, delta: -6}, {type: gain_item, item: ring}]
              next_node: market
            - id: work
              text: work
              consequence: [{type: modify_trait, trait: gold, delta: 2}]
              next_node: market
            - {id: marry, text: marry, precondition: {type: has_item, item: ring}, next_node: wedding}
            - {id: leave, text: leave, next_node: home}
    endings:
      wedding: {type: victory, narrative: Bells ring.}
      home: {type: unchanged, narrative: You go home.}
"""
INK = """
    LIST Goods = ring, rope
    VAR bag = ()
    VAR gold = 2
    -> market
    == market
    The stalls are open.
    + (buy) {gold >= 2} [buy]
      ~ gold -= 6
      ~ bag += ring
      -> market
    + (work) [work]
      ~ gold += 2
      -> market
    + {bag ? ring} [marry] -> wedding
    + [leave] -> home
    == wedding
    Bells ring. -> END
    == home
    You go home. -> END
"""
TWEE = """
    :: StoryData
    {"ifid": "0B6F5E1C-3A52-4C7D-9E10-2F4A6B8C0D1E", "format": "SugarCube", "start": "market"}

    :: StoryInit
    <<set $gold to 2>><<set $bag to []>>

    :: market
    The stalls are open.
    <<if $gold gte 2>>[[buy|market][$gold -= 6; $bag.push("ring")]]<</if>>
    [[work|market][$gold += 2]]
    <<if $bag.includes("ring")>>[[marry|wedding]]<</if>>
    [[leave|home]]

    :: wedding
    Bells ring.

    :: home
    You go home.
"""
SHOPS = {"story.yaml": KLEENE, "story.ink": INK, "story.twee": TWEE}
