"""Makes the files of novelists' applications."""

import io
import zipfile
from itertools import count

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def prose(seed, paragraphs=8):
    """Narration with speech, in which no sentence is another seed's."""
    return [
        f"“Bring crate {seed}{mark} up to the loft,” she said. He carried it past peg {seed}{mark}, and he was silent."
        for mark in range(paragraphs)
    ]


def word(*paragraphs):
    """Each is a text, a pair of a style and a text, or the XML inside a `w:p`."""
    document = docx.Document()
    for each in paragraphs:
        if isinstance(each, tuple):
            document.add_paragraph(each[1], style=each[0])
        elif each.startswith("<w:"):
            document.element.body[-1].addprevious(parse_xml(f"<w:p {nsdecls('w')}>{each}</w:p>"))
        else:
            document.add_paragraph(each)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def rtf(*paragraphs):
    letters = (letter if letter.isascii() else f"\\u{ord(letter)}?" for letter in "\\par\n".join(paragraphs))
    return "{\\rtf1\\ansi\\ansicpg1252{\\fonttbl{\\f0\\fcharset0 Times;}}\\f0 " + "".join(letters) + "}"


def scrivener(*draft, version=3, folder="Loft.scriv"):
    """An item is a title and then its paragraphs, its items, or None. A title in brackets is not compiled."""
    files, ids = {}, count(10)

    def item(title, content):
        id, is_folder = next(ids), bool(content) and isinstance(content[0], tuple)
        if content and not is_folder:
            files[f"{folder}/Files/" + (f"Data/A-{id}/content.rtf" if version == 3 else f"Docs/{id}.rtf")] = rtf(
                *content
            )
        key = f'UUID="A-{id}"' if version == 3 else f'ID="{id}"'
        return (
            f'<BinderItem {key} Type="{"Folder" if is_folder else "Text"}"><Title>{title}</Title><MetaData>'
            f"{'' if title[0] == '(' else '<IncludeInCompile>Yes</IncludeInCompile>'}</MetaData>"
            f"<Children>{''.join(item(*each) for each in content) if is_folder else ''}</Children></BinderItem>\n"
        )

    trash = item("Chapter 1", ["TODO: thrown away"])
    return (
        files
        | {
            f"{folder}/Loft.scrivx": '<?xml version="1.0" encoding="UTF-8"?>\n<ScrivenerProject><Binder>\n'
            f'<BinderItem Type="TrashFolder"><Title>Draft</Title><Children>{trash}</Children></BinderItem>\n'
            f'<BinderItem Type="DraftFolder"><Title>Loft</Title><Children>\n{"".join(item(*each) for each in draft)}'
            "</Children></BinderItem></Binder></ScrivenerProject>"
        }
        | files
    )


def novelwriter(*roots, version="1.5"):
    """A root is its class and its documents. One that starts with `!` is not active."""
    files, items = {}, []
    for order, (kind, documents) in enumerate(roots):
        root = f"r{order}"
        items.append(
            f'<item handle="{root}" parent="None" order="{order}" type="ROOT" class="{kind}">'
            f"<name>Book {order}</name></item>"
        )
        for place, text in reversed(list(enumerate(documents))):
            handle = f"d{order}{place}"
            header, suffix = ("%%~name: A\n", "nwd") if version == "1.5" else ('+++\nname = "A"\n+++\n', "md")
            files[f"content/{handle}.{suffix}"] = header + text.removeprefix("!")
            items.append(
                f'<item handle="{handle}" parent="{root}" order="{place}" type="FILE" class="NOVEL" layout="DOCUMENT">'
                f'<meta wordCount="9"/><name active="{"no" if text[0] == "!" else "yes"}">{handle}</name></item>'
            )
    listed = "\n".join(items)
    return files | {
        "nwProject.nwx": f'<novelWriterXML fileVersion="{version}"><content>\n{listed}</content></novelWriterXML>'
    }


def sheet(title, *paragraphs, compile=2):
    """A file of Manuskript's outline."""
    header = f"title:          {title}\nsummaryFull:    Up\n                the stairs\ncompile:        {compile}\n"
    return f"{header}\n\n" + "\n\n".join(paragraphs)
