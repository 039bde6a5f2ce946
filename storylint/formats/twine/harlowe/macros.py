"""The names of Harlowe's own macros, by what they mean for play."""

from functools import lru_cache


@lru_cache(1024)
def canonical(name: str) -> str:
    """Names of macros and hooks ignore case, `-` and `_`."""
    return name.lower().replace("-", "").replace("_", "")


def _names(written: str) -> frozenset[str]:
    return frozenset(map(canonical, written.split()))


STYLES = _names("""
    action align b4r b4r-color b4r-colour b4r-size background bg border border-color border-colour border-size box
    button char-style collapse color colour corner-radius css enchant-in float-box font hover-style line-style
    link-style opacity size t8n t8n-arrive t8n-delay t8n-depart t8n-skip t8n-time text-color text-colour text-indent
    text-rotate text-rotate-x text-rotate-y text-rotate-z text-size text-style transition transition-arrive
    transition-delay transition-depart transition-skip transition-time""")
CONDITIONS = _names("if unless else-if else test-true test-false")
LINKS = _names("link link-replace link-reveal link-append link-repeat link-rerun link-reveal-goto")
REVISIONS = _names("replace append prepend")
CLICKS = frozenset(
    action + effect
    for action in ("click", "mouseover", "mouseout")
    for effect in ("", "replace", "append", "prepend", "rerun")
)
TIMERS = _names("live after event more after-error")
CHANGERS = (
    STYLES | CONDITIONS | LINKS | REVISIONS | CLICKS | TIMERS
    | _names("for loop hidden hook verbatim v6m output out replace-with append-with prepend-with")
)  # fmt: skip
"""They act on the hook or command that follows them."""

INPUTS = _names("""
    cycling-link seq-link sequence-link dropdown checkbox input input-box force-input force-input-box dialog alert""")
CLICK_COMMANDS = _names("click-goto mouseover-goto mouseout-goto click-undo mouseover-undo mouseout-undo")
COMMANDS = (
    INPUTS | CLICK_COMMANDS
    | _names("""
    animate assert-exists change checkbox-fullscreen debug display enchant forget-undos forget-visits go-to goto-url
    hide icon-counter icon-fullscreen icon-redo icon-restart icon-undo ignore link-fullscreen link-goto link-show
    link-storylet link-undo load-game meter mock-turns mock-visits open-url print redirect reload rerun restart scroll
    seed show stop undo v6m-print v6m-source verbatim-print verbatim-source""")
)  # fmt: skip
DEPARTURES = _names("go-to redirect")
"""Commands that run at once, whatever changer is attached to them."""
INSTANTS = _names("set put move unpack assert error out-data output-data storylet urgency exclusivity metadata")

OPERATORS = {
    **dict.fromkeys(("a", "array"), "list"),
    **dict.fromkeys(("dm", "datamap"), "map"),
    **dict.fromkeys(("ds", "dataset"), "set"),
    **dict.fromkeys(("str", "string", "text"), "text"),
    **dict.fromkeys(("num", "number"), "number"),
    **dict.fromkeys(("datanames", "dmnames", "datamapnames"), "keys"),
    **dict.fromkeys(("datavalues", "dmvalues", "datamapvalues"), "values"),
    **{name: name for name in _names("""
    abs ceil confirm count either floor lowercase lowerfirst max min prompt random range round trunc upperfirst
    uppercase""")},
    **{name: name for name in _names("""
    all-pass altered cos datatype dm-altered dm-entries exp find folded interlaced joined log log10 log2 none-pass nth
    plural pow repeated reversed rotated rotated-to sign sin some-pass sorted split sqrt subarray substring tan trimmed
    unique words""")},
    **{prefix + name: "str" + name
       for prefix in ("str", "string") for name in _names("find nth repeated replaced reversed")},
    **{prefix + name: "p" + name
       for prefix in ("p", "pattern") for name in ("", *_names("before either end ins many not not-before opt start"))},
    **dict.fromkeys(("dataentries", "datamapentries"), "dmentries"),
    **dict.fromkeys(("pinsensitive", "patterninsensitive"), "pins"),
    **dict.fromkeys(("poptional", "patternoptional"), "popt"),
    "datamapaltered": "dmaltered", "pass": "allpass", "replaced": "strreplaced", "splitted": "split",
}  # fmt: skip
"""Macros that give a value which is modelled."""

COLOURS = _names("complement gradient hsl hsla lch lcha mix rgb rgba stripes")
COLOUR_NAMES = _names(
    "aqua black blue cyan fuchsia gray green grey lime magenta navy orange purple red transparent white yellow"
)
VALUES = STYLES | COLOURS | frozenset(OPERATORS) | _names("""
    cond current-date current-time datapattern digit-format history hooks-named monthday open-storylets page-url
    palette partial passage passages permutations save-game saved-games shuffled source visited weekday""")  # fmt: skip
KNOWN = CHANGERS | COMMANDS | INSTANTS | VALUES | {"macro"}
