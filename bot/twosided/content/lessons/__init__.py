"""The lessons, one data file each. twosided.explain.lessons describes the format and runs them."""

from twosided.content import load


def titles() -> dict[str, str]:
    """Each topic's short title, in teaching order."""
    lessons = sorted(load("lessons").items(), key=lambda entry: entry[1]["order"])
    return {topic: lesson["title"] for topic, lesson in lessons}
