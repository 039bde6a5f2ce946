"""The inputs from which the fuzzer starts, most of them the tests' own stories."""

import textwrap

from tests.ink import cases as ink_cases
from tests.ink import generator
from tests.novelists import documents
from tests.samples import RULES, sample
from tests.twine.cases import CASES
from tests.twine.stories import page, story_data, twee
from tests.twine.truths import TRUTHS

_PROSE = documents.prose(1, 2)
_OTHER = documents.prose(2, 2)


def packed(files):
    contents = (each if isinstance(each, bytes) else textwrap.dedent(each).encode() for each in files.values())
    return b"".join(b"\f%s\n%s" % (name.encode(), each) for name, each in zip(files, contents, strict=True))


def samples(*suffixes):
    for rule in RULES.values():
        files = sample(rule, "Fails")
        if not suffixes or any(name.endswith(suffixes) for name in files):
            yield packed(files)


def ink():
    cases = (*ink_cases.ACCEPTED, *ink_cases.REFUSED, *ink_cases.RUNNING_OUT)
    texts = (*(each if isinstance(each, str) else each[0] for each in cases), *map(generator.story, range(12)))
    yield from (packed({"story.ink": text}) for text in texts)
    yield from samples(".ink")
    yield packed(
        {
            "story.ink": "INCLUDE parts/hall.ink\nEXTERNAL roll(n)\nVAR gold = 1\n-> hall",
            "parts/hall.ink": "=== hall\n/* dim */ {roll(gold)} # tag\n-> END\n=== yard\nWet. -> DONE",
            "game.js": 'story.ChoosePathString("yard"); story.variablesState["gold"] = 2;',
        }
    )


def markup(format):
    shown = "(if: {})[[[Yes]]]" if format == "Harlowe" else "<<if {}>>[[Yes]]<</if>>"
    lines = (line for (own, _), each in TRUTHS.items() if own == format for line in each.strip().split("\n"))
    truths = (line.rpartition(" ==> ") for line in lines)
    stories = [passages for own, passages in CASES.values() if own == format]
    stories += ({"Start": before + shown.format(truth), "Yes": "So."} for before, _, truth in truths)
    return (packed({"story.twee": twee(format, passages)}) for passages in stories)


def twine_files():
    passages = {
        "Start": "[[Go & see->Yard]] <!-- storylint: ignore broken-link -->",
        "Yard [end wet]": '"Rain" > [[Start]]',
    }
    script = 'Config.passages.start = "Start"; State.variables.gold = 1; importScripts("game.js");'
    yield from samples(".twee", ".html")
    for format, version in (("Harlowe", "3.3.9"), ("SugarCube", "2.37.3"), ("Chapbook", "2.2.0"), ("Snowman", "2.0.2")):
        yield packed({"story.html": page(format, passages, version, script), "game.js": 'Engine.play("Yard")'})
        yield packed({"archive.html": story_data(format, passages) + story_data(format, {"Start": "Ebb."}, name="B")})
        parts = {'Yard [a b] {"position":"1,2"}': "\\:: Wet.", "Code [script]": script, "StoryTitle": "Tide"}
        story = twee(format, {"Start": "[[Yard]]"}, version, start="Start", ifid="0B6F5E1C")
        yield packed(
            {"src/story.twee": story, "src/yard.tw": twee(format, parts).partition("\n\n")[2], "src/a.js": script}
        )
    yield packed({"old.html": '<div id="storeArea"><div tiddler="Start" tags="">[[Yard]]\\n</div></div>'})


def conditions():
    yield from (
        each.encode()
        for each in (
            "gold >= 2 and not (gold - 1.5 < -gold + 3)",
            "at(market) or visited('wedding') or true",
            "chose(market/buy) and chose(work) != false",
            'has(ring) and bag == "ring" or $gold == gold',
            "has(bag/ring) && $bag = “rope”",
            "bag != ring or Goods.ring or not gold",
        )
    )


def word_package():
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"

    def relation(name, target):
        return (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" '
            f'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{name}" Target="{target}"/>'
            "</Relationships>"
        )

    return {
        "book.docx/_rels/.rels": relation("officeDocument", "word/document.xml"),
        "book.docx/word/_rels/document.xml.rels": relation("styles", "styles.xml"),
        "book.docx/[Content_Types].xml": "<Types "
        'xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Override PartName="/word/document.xml" ContentType="{kind}.document.main+xml"/>'
        f'<Override PartName="/word/styles.xml" ContentType="{kind}.styles+xml"/></Types>',
    }


def word():
    spaces = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'

    def run(text, properties=""):
        return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"

    parts = {
        "book.docx/word/styles.xml": f"<w:styles {spaces}>"
        '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/>'
        '<w:basedOn w:val="B"/></w:style><w:style w:type="paragraph" w:styleId="B"><w:name w:val="toc"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style></w:styles>',
    }
    paragraphs = (
        f'<w:pPr><w:pStyle w:val="H"/></w:pPr>{run("Chapter 1")}',
        run(_PROSE[0], "<w:i/>") + f"<w:ins>{run('More.')}</w:ins><w:del>{run('Less.')}</w:del>",
        "",
        f'<w:pPr><w:outlineLvl w:val="0"/></w:pPr>{run("第二章")}',
        "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:tab/><w:br/></w:r>" + run("Hidden.", '<w:vanish w:val="on"/>'),
        f'<w:hyperlink w:anchor="_Top">{run(_OTHER[0])}</w:hyperlink>'
        f"<w:r><w:ruby><w:rt>{run('a')}</w:rt><w:rubyBase>{run('b')}</w:rubyBase></w:ruby></w:r>",
    )
    body = "".join(f"<w:p>{each}</w:p>" for each in paragraphs)
    parts["book.docx/word/document.xml"] = f"<w:document {spaces}><w:body>{body}</w:body></w:document>"
    yield packed(parts)
    yield documents.zipped({name.partition("/")[2]: content for name, content in (word_package() | parts).items()})


def scrivener():
    marked = r"{\Scrv_annot note\end_Scrv_annot} <$n> \'e9\line {\pict 00ff} \uc1\u-10179?\u-8704? {\*\x y}\tab"
    draft = (
        ("Part One", [("Chapter 1", [("Loft", _PROSE), ("(Cut)", _OTHER)])]),
        ("Chapter 2", [marked, "", "他走了。"]),
        ("Notes", None),
    )
    for version in (2, 3):
        files = documents.scrivener(*draft, version=version)
        yield packed({name.partition("/")[2]: content for name, content in files.items()})


def novelwriter():
    novel = [
        "#! Loft\n>> by me <<",
        "# Part One",
        f"## One\n@pov: Bob\n@mention: Ann, Bob\n% storylint: ignore todo\n%~ cut\n[b]{_PROSE[0]}[/b][footnote:a]",
        f"### Scene\n{_OTHER[0]}\n[new page]\n##! Interlude\n{_OTHER[1]}",
        "!## Old",
    ]
    for version in ("1.5", "1.6"):
        roots = ("NOVEL", novel), ("CHARACTER", ["# Bob\n@tag: Bob | Robert Smith"]), ("NOVEL", [_PROSE[1]])
        yield packed(documents.novelwriter(*roots, version=version))


def manuskript():
    files = {
        "MANUSKRIPT": "1",
        "characters/0-Bob.txt": "Name:   Bob\nID:     0\n",
        "outline/0-Chapter_1/folder.txt": documents.sheet("Chapter 1"),
        "outline/0-Chapter_1/0-Loft.md": documents.sheet("Loft", *_PROSE),
        "outline/0-Chapter_1/1-Cut.md": documents.sheet("Cut", "Gone.", compile=0),
        "outline/1-Chapter_2.md": documents.sheet("Chapter 2", *_OTHER),
    }
    yield packed(files)
    yield packed({f"book.msk/{name}": content for name, content in files.items()})
    yield documents.zipped(files)
