"""Conditions that hold, by story format and the version that they need. Markup before `==>` runs first.

They are proved in `test_play.py`, and tried in the real engines in `test_engines.py`.
"""

_HARLOWE = """
(upperfirst: "  mary ANN") is "  Mary ANN"
(upperfirst: "mARY") is "Mary"
(lowerfirst: "Mary") is "mary"
(trimmed: "  ebb ") is "ebb"
(trimmed: digit, "12ebb3") is "ebb"
(words: " low  tide ") is (a: "low", "tide")
(split: ",", "a,b,,c") is (a: "a", "b", "", "c")
(split: ",", "a,") is (a: "a")
(split: "", "ab") is (a: "a", "b")
(joined: ", ", ...(a: "rope", "oar")) is "rope, oar"
(substring: "harbour", 2, 4) is "arb"
(substring: "harbour", -1, -3) is "our"
(str-reversed: "tide") is "edit"
(str-repeated: 2, "ho") is "hoho"
(str-replaced: "a", "o", "banana") is "bonono"
(str-replaced: 1, "a", "o", "banana") is "bonana"
(str-replaced: digit, via it + it, "a1") is "a11"
(str-find: (p-many: digit), "a12b3") is (a: "12", "3")
(str-nth: 22) is "22nd" and (str-nth: 12) is "12th"
(plural: 2, "oar") is "2 oars" and (plural: 1, "oar") is "1 oar" and (plural: 0, "ox", "oxen") is "0 oxen"
(str: (a: 1, "b")) is "1,b"
(count: "banana", "an") is 2 and (count: (a: 1, 2, 1), 1, 2) is 3
"harbour"'s 2ndto4th is "arb" and "harbour"'s 2ndlasttolast is "ur"
(a: 5, 6, 7)'s (a: 1, 3) is (a: 5, 7)
(a: 5, 6, 7)'s 2ndtolast is (a: 6, 7)
(dm: "end", 4)'s end is 4
any of (a: 1, 2) is 2
all of (a: 3, 4) > 2
not (all of (a: 1, 4) > 2)
start of "harbour" is "har" and end of "harbour" is "our"
(set: $bag to (a: "a", "b", "c"), $want to (a: "c", "a")) ==> $bag contains all of $want
(max: ...(a: 1, 9, 3)) is 9
(a: ..."ab") is (a: "a", "b")
(a: ...(ds: 3, 1, 2)) is (a: 1, 2, 3)
(pow: 2, 5) is 32 and (sqrt: 9) is 3 and (sign: -4) is -1
(reversed: 1, 2) is (a: 2, 1)
(rotated: 1, "a", "b", "c") is (a: "c", "a", "b")
(rotated-to: where it is 2, 1, 2, 3) is (a: 2, 3, 1)
(repeated: 2, 1, 2) is (a: 1, 2, 1, 2)
(interlaced: (a: 1, 2, 3), (a: "a", "b")) is (a: 1, "a", 2, "b")
(sorted: 10, 9, 1) is (a: 1, 9, 10)
(sorted: "Oar", "mast", "deck 10", "deck 9") is (a: "deck 9", "deck 10", "mast", "Oar")
(sorted: via its length, "ccc", "a", "bb") is (a: "a", "bb", "ccc")
(unique: 1, 2, 1) is (a: 1, 2)
(subarray: (a: 1, 2, 3), 2, -1) is (a: 2, 3)
(nth: 4, "a", "b", "c") is "a"
(find: _n where _n > 1, 1, 2, 3) is (a: 2, 3)
(find: where pos is 2, 7, 8) is (a: 8)
(set: $least to 2) ==> (find: each _n where _n >= $least and < 4, 1, 2, 3, 4) is (a: 2, 3)
(altered: via it * 2, 1, 2) is (a: 2, 4)
(altered: _n via _n * 2 where _n > 1, 1, 2) is (a: 1, 4)
(folded: _n making _sum via _sum + _n, 1, 2, 3) is 6
(folded: _n making _sum via _sum + _n where _n > 2, 0, 2, 3) is 3
(some-pass: _d where _d's hp < 1, (dm: "hp", 2), (dm: "hp", 0))
(all-pass: where it > 0, 1, 2) and (none-pass: where it > 2, 1, 2)
(set: $twice to _n via _n * 2) ==> (altered: $twice, 4) is (a: 8)
(dm-names: (dm: "Oar", 1, "mast", 2)) is (a: "mast", "Oar")
(dm-entries: (dm: "a", 1))'s 1st's value is 1
(dm-altered: via its value + 1, (dm: "a", 1)) is (dm: "a", 2)
3 is a num and "x" is a str and true is a bool and (a:) is an array and (dm:) is a dm
3 is an odd and 3 is not an even and 1.5 is not an int
"" is an empty and (a: 1) is not an empty and "7" is a digit and "Q" is an uppercase
(a: 1, "b") matches (a: num, str) and (a: 1) does not match (a: str)
(dm: "hp", 3) matches (dm: "hp", num)
"ab12" matches (p: (p-many: alnum), digit)
"key7" matches (p: "key", digit)
"KEY" matches (p-ins: "key")
"oar" matches (p: (p-opt: "an "), (p-either: "oar", "mast"))
"123" matches (p-many: 2, 3, digit) and "1234" does not match (p-many: 2, 3, digit)
(datatype: 4) is num
(set: num-type $count to 2) ==> $count is 2
(set: $deck to (a: 4, 5))(move: $deck's 1st into $card) ==> $card is 4 and $deck is (a: 5)
(set: $purse to (dm: "a", 1, "b", 2))(move: $purse's a into $coin) ==> $coin is 1 and $purse is (dm: "b", 2)
(set: $one to (a: 4))(move: $one's random into $card) ==> $card is 4 and $one's length is 0
(unpack: (a: 1, (dm: "hp", 2)) into (a: $x, (dm: "hp", $y))) ==> $x is 1 and $y is 2
(sorted: ...(shuffled: 3, 1, 2)) is (a: 1, 2, 3)
(passage:)'s name is "Start" and (passage: "Yes")'s tags is (a: "")
(history:) is an empty and (history:)'s length is 0
(set: $add to (macro: num-type _a, num-type _b, [(output-data: _a + _b)])) ==> ($add: ($add: 1, 2), 4) is 7
(set: $sign to (macro: num-type _n, [(if: _n < 0)[(output-data: "low")](output-data: "high")])) ==> ($sign: -1) is "low"
(set: $size to (macro: ...num-type _all, [(output-data: _all's length)])) ==> ($size: 5, 6, 7) is 3
(set: _a to 1, $own to (macro: num-type _a, [(output-data: _a)])) ==> ($own: 5) is 5 and _a is 1
(set: $gain to (macro: num-type _n, [(set: $gold to it + _n)(output:)[Clink.]]))($gain: 2)($gain: 3) ==> $gold is 5
(set: $red to (color: red) + (background: #112))$red[(set: $drawn to true)] ==> $drawn
(set: $note to [(set: $read to true)])$note ==> $read
[[look(set: $seen to true)->Yes]] ==> $seen
"""
_SUGARCUBE = """
"low tide".startsWith("low") and "low tide".endsWith("tide")
"harbour".slice(1, -3) is "arb" and "harbour".substring(4, 1) is "arb" and "harbour".substr(1, 3) is "arb"
"oar".charAt(1) is "a" and "oar".toUpperFirst() is "Oar" and "oar".last() is "r"
"a-b-c".replace("-", "+") is "a+b-c" and "a-b-c".split("-").length is 3
"7".padStart(3, "0") is "007" and "ho".repeat(2) is "hoho" and (2.5).toFixed(0) is "3"
new Array(2).fill(7).join() is "7,7" and new Array(2).length is 2 and Object.entries({a: 1})[0][1] is 1
[1, "b", null].join("/") is "1/b/" and [1].concat([2], 3).join() is "1,2,3"
[4, 5, 6].slice(1).first() is 5 and [4, 5, 4].lastIndexOf(4) is 2
<<set $n to 3>> ==> `${$n} oars, ${$n + 1}` is "3 oars, 4"
Math.pow(2, 3) is 8 and 2 ** 3 is 8 and Math.sqrt(9) is 3 and Math.max(...[1, 7, 2]) is 7
parseFloat("1.5kg") is 1.5 and isNaN("oar") and Number.isInteger(4) and parseInt("12", 10) is 12
Array.isArray([]) and not Boolean(0)
<<set $a to [1, 2, 3]>><<set $last to $a.pop(), $first to $a.shift()>> ==> $last is 3 and $first is 1 and $a.length is 1
<<set $b to [7]>><<set $got to $b.pluck()>> ==> $got is 7 and $b.length is 0
<<set $c to [1, 2, 3]>><<run $c.deleteAt(1)>> ==> $c.join() is "1,3"
<<set $d to [1, 2, 3]>><<set $cut to $d.splice(1, 1, 8, 9)>> ==> $d.join() is "1,8,9,3" and $cut[0] is 2
<<set $e to [10, 9]>><<run $e.sort()>> ==> $e[0] is 10
<<set $f to [10, 9]>><<run $f.sort((a, b) => a - b).length>> ==> $f[0] is 9
<<set $g to [1, 2]>><<run $g.reverse()>> ==> $g[0] is 2
<<set $h to [3, 1, 2]>><<run $h.shuffle()>> ==> $h.length is 3
[{hp: 2}, {hp: 0}].some(each => each.hp < 1) and [1, 2].every(function (n) { return n > 0; })
<<set $least to 2>> ==> [1, 2, 3].filter(n => n >= $least).map((n, i) => n * i).join() is "0,3"
[1, 2, 3].find(n => n > 1) is 2 and [1, 2, 3].findIndex(n => n > 5) is -1 and [1, 2, 3].reduce((a, b) => a + b, 4) is 10
<<set $i to [1, 2, 3]>><<run $i.deleteWith(n => n < 3)>> ==> $i.length is 1
<<set $o to {a: 1, b: 2}>><<run delete $o.a>> ==> Object.keys($o).join() is "b"
"b" in $o and not $o.hasOwnProperty("a")
Object.values({a: 1, b: 2}).includes(2) and [...[1, 2], 3].length is 3
<<set $s to new Set([1, 1])>><<run $s.add(2)>><<run $s.delete(1)>> ==> $s.has(2) and not $s.has(1) and $s.size is 1
<<set $m to new Map([["a", 1]])>><<run $m.set("b", 2)>> ==> $m.get("b") is 2 and $m.has("a") and $m.size is 2
<<set $p to {hp: 3}>> ==> ($p.hp -= 1) is 2 and ($p.mana ?? 5) is 5
<<set $tide ??= 2, $tide ??= 3, $wind ||= 4>> ==> $tide is 2 and $wind is 4
<<set $crew to [{hp: 3}, {hp: 5}]>><<for _one range $crew>><<set _one.hp -= 1>><</for>> ==> $crew[1].hp is 4
lastVisited("Start") is 0 and lastVisited("Yes") is -1 and visitedTags("sea") is 0
Math.floor(Math.random() * 3 + 1) gte 1
"""
TRUTHS = {("Harlowe", (3, 3)): _HARLOWE, ("SugarCube", (2,)): _SUGARCUBE}


_TRIALS = {
    "Harlowe": '(set: _holds to false)(set: _holds to {})(unless: _holds)[(display: "{}")]',
    "SugarCube": '<<set _holds to false>><<set _holds to ({})>><<if not _holds>><<include "{}">><</if>>',
}


def page_of(format, truths):
    """A player comes to `Yes`. A condition that fails also shows a passage that is named after it."""
    passages, start = {"Yes": "It is so."}, []
    for number, line in enumerate(truths.strip().splitlines()):
        before, _, condition = line.rpartition(" ==> ")
        name = f"No {number} {''.join(filter(str.isalnum, condition))}"
        passages[name] = "It is not so."
        start.append(before + _TRIALS[format].format(condition, name))
    return {"Start": "\n".join(start) + "\n[[Yes]]", **passages}
