"""Generates a Chinese serial with the state that webnovel-writer keeps beside it."""

import json
from pathlib import Path
from random import Random

CAST = ["林舟", "苏晚", "老何", "陈默", "叶青", "周远山", "小满", "韩先生"]
PLACES = ["码头", "旧城", "山道", "仓库", "客栈", "渡口", "后院", "钟楼", "集市", "书房", "河滩", "驿站"]
THINGS = ["灯笼", "账本", "铜钥匙", "雨伞", "地图", "信封", "短刀", "茶碗", "药箱", "玉佩", "绳索", "船票", "木匣"]
MANNERS = ["慢慢", "忽然", "悄悄", "终于", "再次", "小心地", "匆匆", "默默", "故意", "仍旧", "顺手"]
DEEDS = ["拿起", "放下", "望着", "收好", "翻开", "推开", "藏起", "递过", "擦净", "找到", "握紧", "数了数"]
AFTERS = ["心跳加速", "笑了笑", "没有说话", "叹了口气", "脸色一变", "点了点头", "屏住呼吸", "转身离开", "冷汗直流"]
COLOURS = "青灰白黑红黄旧新破湿冷暖轻重长短"


def _sentence(random: Random) -> str:
    pick = random.choice
    deed = f"{pick(MANNERS)}{pick(DEEDS)}{pick(COLOURS)}{pick(COLOURS)}的{pick(THINGS)}"
    if random.random() < 0.3:
        return f"“{pick(CAST)}在{pick(PLACES)}{deed}{pick('吗吧了呢')}{pick('？！。')}”{pick(CAST)}{pick(AFTERS)}。"
    return f"{pick(CAST)}在{pick(PLACES)}{deed}，{pick(AFTERS)}。"


def write_serial(folder: Path, chapters: int, characters: int = 3_000) -> list[Path]:
    """Gives the chapter files."""
    random, paths, meta, total = Random(7), [], {}, 0
    (folder / "正文").mkdir(parents=True)
    (folder / ".webnovel/summaries").mkdir(parents=True)
    for number in range(1, chapters + 1):
        paragraphs: list[str] = []
        while sum(map(len, paragraphs)) < characters:
            is_break = len(paragraphs) % 16 == 15
            paragraphs.append("---" if is_break else "".join(_sentence(random) for _ in range(random.randint(1, 4))))
        paragraphs.append(_sentence(random))
        total += sum(map(len, paragraphs))
        title = f"{random.choice(PLACES)}的{random.choice(COLOURS)}{random.choice(THINGS)}"
        paths.append(folder / f"正文/第{number:04}章.md")
        paths[-1].write_text(f"# 第{number}章 {title}\n\n" + "\n\n".join(paragraphs) + "\n", encoding="utf-8")
        hook = random.choice(["危机钩", "悬念钩", "渴望钩", "情绪钩", "选择钩"])
        meta[f"{number:04}"] = {"hook": {"type": hook, "content": paragraphs[-1], "strength": "strong"}}
        front = (
            f'chapter: {number:04}\ncharacters: ["{random.choice(CAST)}"]\nhook_type: "{hook}"\nhook_strength: strong'
        )
        plot = f"## 剧情摘要\n{paragraphs[0]}{paragraphs[1]}"
        summary = f"---\n{front}\n---\n\n{plot}\n\n## 伏笔\n\n## 承接点\n{paragraphs[-1]}\n"
        (folder / f".webnovel/summaries/ch{number:04}.md").write_text(summary, encoding="utf-8")
    threads = [
        {"content": f"{random.choice(THINGS)}的来历{n}", "planted_chapter": n, "target_chapter": n + 30}
        | ({"status": "已回收", "resolved_chapter": n + 20} if n + 20 <= chapters else {"status": "未回收"})
        for n in range(1, chapters, 10)
    ]
    state = {
        "project_info": {"title": "渡口", "genre": "悬疑", "target_chapters": chapters + 100},
        "progress": {"current_chapter": chapters, "total_words": total},
        "entities_v3": {"角色": {f"c{n}": {"canonical_name": name, "tier": "核心"} for n, name in enumerate(CAST)}},
        "plot_threads": {"foreshadowing": threads},
        "chapter_meta": meta,
    }
    (folder / ".webnovel/state.json").write_text(json.dumps(state, ensure_ascii=False, indent=2), encoding="utf-8")
    return paths
