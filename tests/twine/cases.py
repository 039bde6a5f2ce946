"""Small stories that pin down the rules of play. In each, a player can reach `Yes` and cannot reach `No`.

They are proved in `test_play.py`, and played in the real engines in `test_engines.py`.
"""

_EITHER = "(if: {})[[[Yes]]](else:)[[[No]]]"
HARLOWE = {
    "unset is zero": _EITHER.format("$coins is 0"),
    "unset is not false": _EITHER.format("not ($lamp is false)"),
    "bare value after or": '(set: $tide to "low")' + _EITHER.format('$tide is "high" or "low"'),
    "elided subject": "(set: $n to 3)" + _EITHER.format("$n > 1 and < 5"),
    "and does not outrank or": _EITHER.format("not (true or false and false)"),
    "text is no number": _EITHER.format('not ("1" is 1)'),
    "floats": _EITHER.format("0.1 + 0.2 is not 0.3"),
    "it": "(set: $n to 2)(set: $n to it * 3)(put: $n + 1 into $n)" + _EITHER.format("$n is 7"),
    "names ignore case and dashes": "(S_e-T: $n to 1)" + _EITHER.format("$n is 1"),
    "guard is judged where it stands": "(if: $n is 0)[[[Yes]]](if: $n is 1)[[[No]]](set: $n to 1)",
    "changer on a link": "(if: $n is 0)[[Yes]] (if: $n is 1)[[No]]",
    "last arrow counts": "[[a->No->Yes]]",
    "reversed arrow": "[[Yes<-go]]",
    "go-to stops the passage": '(if: $n is 0)[(go-to: "Yes")](go-to: "No")',
    "go-to ignores a condition without a hook": '(if: $n is 1)(go-to: "Yes")[[No]]',
    "go-to ignores a link without a hook": '(link: "go")(go-to: "Yes")[[No]]',
    "prose before else": "(if: $n is 1)[[[No]]] some prose\n(else:)\n[[[Yes]]]",
    "else answers to any changer": "(if: $n is 1)[a](color: red)[b](else:)[[[No]]] [[Yes]]",
    "else-if": "(set: $n to 2)(if: $n is 1)[[[No]]](else-if: $n is 2)[[[Yes]]](else:)[[[No]]]",
    "unless": "(unless: $n is 0)[[[No]]](else:)[[[Yes]]]",
    "endless hook": "[[Yes]](if: $n is 1)[=\n[[No]]",
    "boolean on a hook": "(set: $on to true, $off to false)$on[[[Yes]]]$off[[[No]]]",
    "comments and verbatim": "<!-- [[No]] --> `[[No]]` [[Yes]]",
    "computed target": '(set: $next to "Yes")[[go->$next]](set: $next to "No")',
    "click on nothing shows its hook": "(click:)[ [[Yes]] ]",
    "link-goto": '(link-goto: "go", "Yes")',
    "click does not run the page again": '(link: "pull")[(set: $n to 1)[[Yes]]](if: $n is 1)[[[No]]]',
    "link is used up": '(link: "dig")[(set: $n to it + 1)(if: $n is 1)[[[Yes]]](else:)[[[No]]]]',
    "link-repeat": '(link-repeat: "dig")[(set: $n to it + 1)(if: $n is 3)[(go-to: "Yes")](if: $n > 3)[[[No]]]]',
    "click on words": 'A red door. (click: "door")[[[Yes]]](click: "hatch")[[[No]]]',
    "replace takes a link away": {
        "Start": '|box>[[[Check]]](link: "burn")[(set: $n to 1)(replace: ?box)[[[Yes]]]]',
        "Check": "(if: $n is 1)[[[No]]]Game over",
    },
    "hidden hook": '|secret)[[[Yes]]]|never)[[[No]]](link: "look")[(show: ?secret)]',
    "timer": '(live: 2s)[(go-to: "Yes")](live: 9s)[(go-to: "No")]',
    "event": '(link: "wind")[(set: $n to 1)](event: when $n is 1)[[[Yes]]](event: when $n is 2)[[[No]]]',
    "array": '(set: $bag to (a: "rope"))(set: $bag to it + (a: "lamp") - (a: "rope"))'
    + _EITHER.format('$bag contains "lamp" and not ("rope" is in $bag)'),
    "positions": "(set: $row to (a: 4, 5, 6))" + _EITHER.format("$row's 1st + $row's last is 10"),
    "datamap": '(set: $me to (dm: "hp", 3))(set: $me\'s hp to it - 1)' + _EITHER.format("hp of $me is 2"),
    "loop": "(for: each _n, 1, 2, 3)[(set: $sum to it + _n)]" + _EITHER.format("$sum is 6"),
    "printed markup": '(set: $way to "[[Yes]]", $other to "[[No]]")$way',
    "start-up, header and footer": {
        "Boot [startup]": '(set: $log to "s")',
        "B [header]": '(set: $log to it + "b")',
        "A [header]": '(set: $log to it + "a")',
        "Foot [footer]": '(if: (passage:)\'s name is "Start")[' + _EITHER.format('$log is "sabp"') + "]",
        "Start": '(set: $log to it + "p")',
    },
    "display": {"Start": '(display: "Part")' + _EITHER.format("$n is 1"), "Part": "(set: $n to 1)"},
    "visits and history": {
        "Start": "(if: visits is 1)[[[Hall]]](else:)["
        + _EITHER.format('(history:) contains "Hall" and (history:)\'s last is "Hall" and visits is 2')
        + "]",
        "Hall": '(if: (history:) contains "Hall")[[[No]]][[Start]]',
    },
    "text box": {
        "Start": "(input-box: bind $word)[[Gate]]",
        "Gate": '(if: (lowercase: $word) is "heron")[[[Yes]]](if: $word is 4)[[[No]]]Game over',
    },
    "cycling link": {
        "Start": '(cycling-link: bind $hat, "red", "blue")[[Gate]]',
        "Gate": '(if: $hat is "blue")[[[Yes]]](if: $hat is "green")[[[No]]]Game over',
    },
    "prompt": '(set: $word to (prompt: "Say", ""))(if: $word is "heron")[[[Yes]]]Game over',
    "custom macro that offers a link": (
        '(set: $door to (macro: str-type _to, [(if: _to is "No")[(output:)[]](output:)[(link: "go")[(go-to: _to)]]]))'
        '($door: "Yes")($door: "No")'
    ),
    "a macro's body is not shown": "(set: $f to (macro: [[[No]](output-data: 1)]))(if: ($f:) is 1)[[[Yes]]]",
    "stored command": '(set: $way to (link-goto: "go", "Yes"), $other to (link-goto: "no", "No"))$way',
    "shuffle": "(set: $deck to (shuffled: 1, 2, 3))" + _EITHER.format("$deck's 1st is not $deck's last"),
    "click on printed words": (
        '(set: $bag to (a: "rope", "oar"))(print: (joined: ", ", ...$bag))(click: "oar")[[[Yes]]](click: "net")[[[No]]]'
    ),
    "links drawn in a loop": (
        '(for: each _n, 1, 2, 4)[(link: "take")[(set: $sum to it + _n)(if: $sum is 6)[[[Yes]]](if: $sum > 7)[[[No]]]]]'
    ),
    "one link to each of a list": {
        "Start": '(for: each _to, "Shed", "Yes")[(link-goto: "go", _to)]',
        "Shed": "Game over",
    },
    "list that is made during play": {
        "Start": '(set: $oars to (a: "ash"))(set: $oars to it + (a: "elm"))(dropdown: bind $oar, ...$oars)[[Check]]',
        "Check": '(if: $oar is "elm")[[[Yes]]](if: $oar is "oak")[[[No]]]Game over',
    },
    "history and tags": {
        "Start": "[[Quay]]",
        "Quay [sea]": "[[Lane]]",
        "Lane": "[[Check]]",
        "Check": _EITHER.format(
            """(visited: where its tags contains "sea") and (history:)'s 2ndlast is "Quay" and """
            """(history: where its tags contains "sea")'s length is 1"""
        ),
    },
    "passages by tag": {
        "Start": """(for: each _p, ...(passages: where its tags contains "way"))[(display: _p's name)]""",
        "Gate [way]": "[[Yes]]",
        "Wall": "[[No]]",
    },
    "storylets": {
        "Start": '(link-storylet: "on", 1)',
        "Dusk": "(storylet: when visits is 0)(urgency: 1)(set: $late to true)[[Start]]",
        "Night": "(storylet: when $late is true)[[Yes]]",
        "Noon": "(storylet: when $late is 5)[[No]]",
    },
    "link that is put together": '(set: $to to "es")(print: "[[on->Y" + $to + "]]")',
    "event that waits for a tick": '(checkbox: 2bind $ok, "agree")(event: when $ok is true)[[[Yes]]]',
    "time": "(event: when time > 2s)[[[Yes]]](if: time > 60s)[[[No]]]",
}

_EITHER = "<<if {}>>[[Yes]]<<else>>[[No]]<</if>>"
SUGARCUBE = {
    "unset is undefined": _EITHER.format("not ($n is 0 or $n lt 1 or $n is false) and ndef $n"),
    "unset plus one": "<<set $n += 1>>" + _EITHER.format("not ($n gt 0 or $n lte 0)"),
    "truthiness": '<<set $bag to [], $word to "">>' + _EITHER.format("$bag and not $word"),
    "strict and loose": _EITHER.format('"1" isnot 1 and "1" eq 1 and "1" + 1 is "11"'),
    "and outranks or": _EITHER.format("true or false and false"),
    "is not": _EITHER.format("not (1 is not 2)"),
    "any expression may assign": "<<set $n to 0>><<print $n += 1>><<run $n++>>" + _EITHER.format("$n is 2"),
    "old closing tag": "<<if $n>>[[No]]<<else>>[[Yes]]<<endif>>",
    "angle brackets in a string": '<<set $s to "a>>b">>' + _EITHER.format("$s.length is 4"),
    "spaces are trimmed": "[[go -> Yes ]]",
    "not code": '/* [[No]] */ /% [[No]] %/ <!-- [[No]] --> """[[No]]""" {{{[[No]]}}} <nowiki>[[No]]</nowiki> [[Yes]]',
    "setter": {"Start": "[[go|Gate][$n to 1]]", "Gate": _EITHER.format("$n is 1")},
    "target is fixed when drawn": '<<set $next to "Yes">>[[go|$next]]<<set $next to "No">>',
    "bare and backticked arguments": '<<link go `"Y" + "es"`>><</link>>',
    "attribute": '<a data-passage="Yes">go</a>',
    "goto runs the rest": {"Start": '<<goto "Gate">><<set $n to 1>>', "Gate": _EITHER.format("$n is 1")},
    "last goto wins": {
        "Start": '<<goto "Via">><<goto "Gate">>',
        "Via": "<<set $n to 1>>[[No]]",
        "Gate": _EITHER.format("$n is 1"),
    },
    "link without target stays": '<<set $n to 0>><<link "dig">><<set $n++>><<if $n is 2>><<goto "Yes">><</if>><</link>>'
    "<<if $n is 1>>[[No]]<</if>>",
    "body of a link is silent": '<<link "go" "Yes">>[[No]]<</link>>',
    "linkreplace": '<<linkreplace "open">>[[Yes]]<</linkreplace>>',
    "replace takes a link away": {
        "Start": '<span id="box">[[Check]]</span><<link "burn">><<set $n to 1>>'
        '<<replace "#box">>[[Yes]]<</replace>><</link>>',
        "Check": "<<if $n is 1>>[[No]]<</if>>Game over",
    },
    "switch": "<<set $n to 2>><<switch $n>><<case 1>>[[No]]<<case 2 3>>[[Yes]]<<default>>[[No]]<</switch>>",
    "for": "<<set $sum to 0>><<for _i to 0; _i lt 9; _i++>><<if _i is 4>><<break>><</if>><<set $sum += _i>><</for>>"
    + _EITHER.format("$sum is 6"),
    "range with capture": {
        "Start": '<<for _x range ["a", "b"]>><<capture _x>>[[pick|Gate][$got to _x]]<</capture>><</for>>',
        "Gate": '<<if $got is "a">>[[Yes]]<<elseif $got isnot "b">>[[No]]<</if>>Game over',
    },
    "timers": '<<timed 2s>><<goto "Yes">><<next>><<goto "No">><</timed>>',
    "array": '<<set $bag to ["rope"]>><<run $bag.push("lamp")>><<run $bag.delete("rope")>>'
    + _EITHER.format('$bag.includes("lamp") and not $bag.includes("rope")'),
    "object": "<<set $me to {hp: 3, bag: {coins: 1}}>><<set $me.hp -= 1, $me.bag.coins++>>"
    + _EITHER.format("$me.hp is $me.bag.coins"),
    "temporaries last one turn": {
        "Start": '<<include "Part">><<if _t is 1>>[[Gate]]<</if>>',
        "Part": "<<set _t to 1>>",
        "Gate": _EITHER.format('ndef _t and visited("Part") is 0 and visited() is 1 and previous() is "Start"'),
    },
    "order of a turn": {
        "StoryInit": '<<set $log to "i">>',
        "PassageReady": '<<set $log += "r">>',
        "PassageHeader": '<<set $log += "h">>',
        "Start": '<<set $log += "p">>',
        "PassageFooter": '<<set $log += "f">>',
        "PassageDone": '<<set $log += "d">>',
        "StoryCaption": '<<if passage() is "Start">>' + _EITHER.format('$log is "irhpfd"') + "<</if>>",
    },
    "widget": {
        "Tools [widget]": '<<widget "door">><<if _args[1]>><<link "open" _args[0]>><</link>><</if>><</widget>>',
        "Start": '<<door "Yes" true>><<door "No" false>>',
    },
    "container widget": {
        "Tools [widget]": '<<widget "when" container>><<if _args[0]>>_contents<</if>><</widget>>',
        "Start": "<<when true>>[[Yes]]<</when>><<when false>>[[No]]<</when>>",
    },
    "return keeps the state": {"Start": "<<if $n>>[[Yes]]<<else>>[[Shed]]<</if>>", "Shed": "<<set $n to 1>><<return>>"},
    "back undoes it": {"Start": "<<if $n>>[[No]]<</if>>[[Shed]] [[Yes]]", "Shed": "<<set $n to 1>><<back>>"},
    "text box": {
        "Start": '<<textbox "$word" "" "Gate">>',
        "Gate": '<<if $word.trim() is "heron">>[[Yes]]<<elseif $word is 4>>[[No]]<</if>>Game over',
    },
    "list, tick and radio": {
        "Start": '<<listbox "$hat">><<option "Red" 1>><<option "Blue" 2>><</listbox>><<checkbox "$coat" false true>>'
        '<<radiobutton "$shoe" "boot">>[[Gate]]',
        "Gate": '<<if $hat is 2 and $coat and $shoe is "boot">>[[Yes]]<</if>>'
        "<<if ndef $hat or ndef $coat>>[[No]]<</if>>Game over",
    },
    "interface": {
        "StoryInterface": '<div id="bar" data-passage="Bar"></div><div id="passages"></div>',
        "Start": "<<set $n to 1>>",
        "Bar": _EITHER.format("$n is 1"),
    },
    "links drawn in a loop": (
        '<<set $sum to 0>><<for _n range [1, 2, 4]>><<capture _n>><<linkreplace "take">><<set $sum += _n>>'
        "<<if $sum is 6>>[[Yes]]<<elseif $sum gt 7>>[[No]]<</if>><</linkreplace>><</capture>><</for>>"
    ),
    "list that is made during play": {
        "Start": '<<set $oars to ["ash", "elm"]>><<listbox "$oar">><<optionsfrom $oars>><</listbox>>[[Check]]',
        "Check": '<<if $oar is "elm">>[[Yes]]<<elseif $oar is "oak">>[[No]]<</if>>Game over',
    },
    "an alias ends with the page": {
        "Start": "<<set $crab to {hp: 2}>><<set $foe to $crab>>[[Fight]]",
        "Fight": "<<set $foe.hp -= 1>>" + _EITHER.format("$crab.hp is 2 and $foe.hp is 1"),
    },
    "link that is put together": '<<set $to to "Yes", $n to 2>><<print "<b>[[on|" + $to + "]]</b> " + $n>>',
    "engine call": '<<link "go">><<run Engine.play("Yes")>><</link>>',
}


NEEDS_VERSION = {"SugarCube: widget": (2, 36), "SugarCube: container widget": (2, 36), "SugarCube: is not": (2, 37)}


def passages_of(case):
    return {**({"Start": case} if isinstance(case, str) else case), "Yes": "It is so.", "No": "It is not so."}


CASES = {
    f"{format}: {name}": (format, passages_of(case))
    for format, cases in (("Harlowe", HARLOWE), ("SugarCube", SUGARCUBE))
    for name, case in cases.items()
}
