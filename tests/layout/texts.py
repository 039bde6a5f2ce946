"""Texts that read as each kind does. Two with different seeds share no sentence."""

import random

_THINGS = ("kettle", "ladder", "chart", "oilcan", "bucket", "whistle", "blanket", "padlock", "candle", "harness")
_SPOTS = ("in the loft", "by the pump", "under the cart", "at the ford", "behind the kiln", "on the stairs")


def scene(seed, heading=""):
    chance = random.Random(seed)
    lines = [
        f"She found the {chance.choice(_THINGS)} {chance.choice(_SPOTS)} on day {seed}{count}. "
        f'"Leave the {chance.choice(_THINGS)} until hour {seed}{count}," he said to her.'
        for count in range(14)
    ]
    return "\n\n".join([f"# {heading}"] * bool(heading) + lines) + "\n"


def korean(seed, heading):
    lines = [
        f'그녀는 {seed}번 창고에서 {count}번째 사다리를 찾았다. "거기 그냥 둬." 그가 말했다.' for count in range(14)
    ]
    return "\n\n".join([f"## {heading}", *lines])


def chinese(seed, heading):
    lines = [f"她在{seed}号仓库找到了第{count}把梯子。“先放着。”他说道。" for count in range(20)]
    return "\n\n".join([f"# {heading}", *lines])


def essay(seed):
    sentence = (
        "The {} regulation of river navigation shaped the development of commercial institutions in every locality."
    )
    return "\n\n".join(sentence.format(f"{seed}{count}th") for count in range(14))


def manual(seed):
    section = "## Step {0}\n\nSet the limit to {0} and restart the worker.\n\n```sh\nworker --limit {0}\n```\n"
    return "\n".join(section.format(f"{seed}{count}") for count in range(9))


def notes(seed, topic="Price"):
    return "\n".join(
        f"- **{topic} {seed}{count}:** to be looked up in the almanac before spring" for count in range(20)
    )


def chapters(folder="chapters", numbers=(1, 2, 3), seed=0):
    return {f"{folder}/chapter_{number}.md": scene(seed + number, f"Chapter {number}") for number in numbers}
