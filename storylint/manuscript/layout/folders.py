"""What a folder is to the story around it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from storylint.manuscript.layout.order import listed_folders
from storylint.manuscript.naming.labels import normal, volume_label
from storylint.manuscript.naming.names import Name, Stage, read_name
from storylint.settings.load import FILE_NAMES
from storylint.source.files import Files
from storylint.source.problem import UnreadableError

_FOR_CHAPTERS = re.compile(r"chapters?|manuscript|episodes?|main[ _-]?text|正文|章节|章節|본문|본편|원고|회차|에피소드")
_FOR_ANYTHING = re.compile(r"docs?|src|source|_posts|_data|texts?|content|prose|scenes")
_STAGES = {
    Stage.DRAFT: r"drafts?|草稿|初稿|초고",
    Stage.REVISED: r"revised|edited|수정본",
    Stage.FINAL: r"final|定稿|최종본?",
}
_BESIDE_CHAPTERS = re.compile(
    r"(?:chapter[ _-]?)?(?:summar(?:y|ies)|outlines?|reviews?|notes|plans|beats|feedback|critiques?|analysis)"
    r"|synops[ie]s|world(?:[ _-]?building)?|meta|characters|locations|lore|plot|planning|research|references?"
    r"|(?:(?:story|novel|series|book|world)[ _-]?)?bible"
    r"|context|reports|prompts|templates|logs|emotional-arc|adrs?|decisions|rfcs?|tutorials?"
    r"|publishing|marketing|submissions?|audits?|post-?mortems?|evaluations?|briefs"
    r"|(?:人物|角色|设定|素材|道具|情节|场景|节|章)(?:库|卡片?|档案|小传)|线索|伏笔|笔记|提示词"
    r"|大纲|细纲|章纲|设定集?|审查报告|章?摘要|人物|角色|素材|설정집?|세계관|요약|줄거리|플롯|기획|인물|캐릭터|시놉시스|자료"
)
_OLD = r"old|older|previous|archived?|back[ _-]?ups?|bak|unused|deprecated|legacy|旧版?|旧稿|备份|废稿|백업|구버전"
_SHELF = rf"{_FOR_CHAPTERS.pattern}|drafts?"
_PUT_AWAY = re.compile(
    rf"(?:{_SHELF})[ _.(（-]*(?:{_OLD})[\W\d_]*|(?:{_OLD})[ _-]*(?:{_SHELF})|"
    r"archived?s?|back[ _-]?ups?(?:[ _-].*)?|old|unused|trash|deleted|cut|scraps"
    r"|(?:废稿|备份|归档|旧稿|백업)(?:[ _-].*)?|보관함?|폐기"
)
_FOR_BUILDS = re.compile(r"builds?|dist|out(?:put)?|exports?|compiled")
_VERSION = re.compile(r"v(?:ersion)?[ _-]?\d+(?:\.\d+)?", re.IGNORECASE)
_BESIDE_VERSIONS = ("chapters", "manuscript", "episodes", "正文", "원고")
_TOOLING = frozenset(("node_modules", "__pycache__", "site-packages", "venv", "vendor", "_site", "_book", "_build"))
_SOFTWARE = frozenset(
    ("pyproject.toml", "setup.py", "package.json", "Cargo.toml", "go.mod", "pom.xml", "build.gradle", "CMakeLists.txt")
)
_STATE_FOLDERS = (".webnovel", "emotional-arc")
_STATE_FILES = ("meta/project.json", "project_data.json", "plot/structure.json", "narrative_graph.json")
_STORY_KEY = re.compile(r'"(?:\w*chapters?|genre|\w*acts)"')


@dataclass(frozen=True)
class Place:
    """Where a folder stands in a story."""

    root: Path
    shelf: Path
    """The folder that holds the story's chapters, or its volumes."""
    shelf_names: tuple[str, ...] = ()
    """The same for `vol1/text` and `vol2/text`."""
    has_state: bool = False
    """A writing tool keeps its records at the root."""
    is_dedicated: bool = False
    """Under a folder such as `chapters`."""
    is_generic: bool = False
    """Under a folder such as `docs`, which any project may have."""
    is_stray: bool = False
    """In some other folder of a project that has state."""
    volume: int | None = None
    stage: Stage = Stage.PLAIN
    chapter: Name | None = None
    """The name of a folder that stands for one chapter."""
    listed: frozenset[Path] = frozenset()
    """Folders that a table of contents reaches into."""


def root_place(files: Files, folder: Path) -> Place:
    return Place(
        folder,
        folder,
        has_state=has_state(files, folder),
        is_dedicated=bool(_FOR_CHAPTERS.fullmatch(_word(folder))),
        listed=listed_folders(files, folder),
    )


def inner_place(files: Files, outer: Place, folder: Path) -> Place:
    """Its root is `folder` itself unless the folder belongs to the story around it."""
    if is_root(files, folder):
        return root_place(files, folder)
    if member := _member(outer, folder):
        if member.volume != outer.volume and _has_twin(files, folder, member.volume):
            member = replace(member, shelf=folder, shelf_names=(*member.shelf_names, folder.name))
        return replace(member, listed=member.listed | listed_folders(files, folder))
    if folder in outer.listed:
        return outer
    inner = replace(outer, shelf=folder, shelf_names=(*outer.shelf_names, folder.name))
    if outer.is_dedicated and outer.root != folder.parent and _FOR_CHAPTERS.fullmatch(_word(folder.parent)):
        return inner
    return replace(inner, is_stray=True) if outer.has_state else root_place(files, folder)


def _member(outer: Place, folder: Path) -> Place | None:
    word = _word(folder)
    is_dedicated = bool(_FOR_CHAPTERS.fullmatch(word))
    if is_dedicated or _FOR_ANYTHING.fullmatch(word):
        is_dedicated = is_dedicated or outer.is_dedicated
        shelf = folder if outer.volume is None else outer.shelf
        names = (*outer.shelf_names, word)
        return replace(outer, shelf=shelf, shelf_names=names, is_dedicated=is_dedicated, is_generic=not is_dedicated)
    if stage := next((stage for stage, words in _STAGES.items() if re.fullmatch(words, word)), None):
        return replace(outer, stage=stage)
    name = read_name(folder.name)
    if name.is_strong and not name.series:
        return replace(outer, chapter=name)
    volume = volume_label(normal(folder.name))
    # Outside a folder of chapters, `book1` and `book2` are as likely two stories.
    if volume and not volume.before.strip("0123456789 ._-") and (outer.shelf_names or "book" not in word):
        return replace(outer, volume=volume.number if outer.volume is None else outer.volume)
    return replace(outer, chapter=name) if outer.is_dedicated and name.place is not None else None


def _has_twin(files: Files, folder: Path, volume: int | None) -> bool:
    """Two folders for one volume hold two versions of it."""
    labels = (volume_label(normal(each.name)) for each in files.listing(folder.parent).folders if each != folder)
    own = volume_label(normal(folder.name))
    return own is not None and any(label and label[:2] == (own.before, volume) for label in labels)


def story_root(files: Files, folder: Path) -> Path:
    """Climbs out of folders of chapters and volumes."""
    above = [folder, *folder.parents][:6]
    for start in reversed(above):
        place = root_place(files, start)
        for inner in reversed(above[: above.index(start)]):
            place = inner_place(files, place, inner)
        if place.root == start and not place.is_stray:
            return start
    return folder


def is_root(files: Files, folder: Path) -> bool:
    return has_settings(files, folder) or is_repository(files, folder) or has_state(files, folder)


def has_settings(files: Files, folder: Path) -> bool:
    """It holds `storylint.yaml`, or the `story.md` that some tools put beside `chapters`."""
    is_marked = files.is_file(folder / "story.md") and files.is_folder(folder / "chapters")
    return is_marked or any(files.is_file(folder / name) for name in FILE_NAMES)


def is_repository(files: Files, folder: Path) -> bool:
    return files.exists(folder / ".git")


def is_software(files: Files, folder: Path) -> bool:
    return any(files.is_file(folder / name) for name in _SOFTWARE)


def has_state(files: Files, folder: Path) -> bool:
    if any(files.is_folder(folder / name) for name in _STATE_FOLDERS):
        return True
    return any(files.is_file(folder / name) and _is_about_a_story(files, folder / name) for name in _STATE_FILES)


def _is_about_a_story(files: Files, path: Path) -> bool:
    try:
        return bool(_STORY_KEY.search(files.read(path).text))
    except UnreadableError:
        return True


def why_closed(files: Files, folder: Path) -> str | None:
    """The reason not to look into a folder at all."""
    if folder.name.startswith("."):
        return "a hidden folder"
    if folder.name in _TOOLING or files.is_file(folder / "pyvenv.cfg"):
        return "a folder of installed or generated files"
    if _VERSION.fullmatch(folder.name) and any(files.is_folder(folder.parent / name) for name in _BESIDE_VERSIONS):
        return "another version of the chapters beside it"
    return "a folder of things put away" if _PUT_AWAY.fullmatch(_word(folder).strip("_")) else None


def is_beside_chapters(folder: Path) -> bool:
    """It holds summaries, outlines or the like, which are often numbered as chapters are."""
    return bool(_BESIDE_CHAPTERS.fullmatch(_word(folder).strip("_")))


def is_for_builds(folder: Path) -> bool:
    """A book in it may have been made from chapters in any folder beside it."""
    return bool(_FOR_BUILDS.fullmatch(_word(folder)))


def _word(folder: Path) -> str:
    return re.sub(r"^\d{1,2}[ ._-]+(?=\D)", "", normal(folder.name).casefold())
