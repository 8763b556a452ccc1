"""Which question a learner meets next. One that was missed comes back until it has been got right twice."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from twosided.core.markup import escape
from twosided.teaching.questions import catalogue as built_in

_RIGHT_ANSWERS_OWED = 2
_QUESTIONS_BETWEEN = 2


@dataclass(frozen=True)
class Progress:
    """One learner's record on one question."""

    topic: str
    attempts: int = 0
    successes: int = 0
    owed: int = 0
    last_turn: int = 0
    last_seed: int = 0

    def after(self, is_right: bool, turn: int, seed: int) -> "Progress":
        if seed == self.last_seed:  # a double click
            return self
        owed = max(0, self.owed - 1) if is_right else _RIGHT_ANSWERS_OWED
        return replace(
            self,
            attempts=self.attempts + 1,
            successes=self.successes + is_right,
            owed=owed,
            last_turn=turn,
            last_seed=seed,
        )


def next_turn(record: Mapping[str, Progress]) -> int:
    return max((progress.last_turn for progress in record.values()), default=0) + 1


def next_source(sources: Sequence[str], record: Mapping[str, Progress]) -> str:
    """A missed question that has rested, else a new one, else one of those seen longest ago."""
    seen = sorted((source for source in sources if source in record), key=lambda source: record[source].last_turn)
    rested = next_turn(record) - _QUESTIONS_BETWEEN
    if due := [source for source in seen if record[source].owed and record[source].last_turn < rested]:
        return due[0]
    return random.choice([source for source in sources if source not in record] or seen[: (len(seen) + 1) // 2])


def outlook(progress: Progress) -> str:
    """What happens next with this idea, if anything does."""
    if not progress.owed:
        return ""
    return f"This idea will come back until you get it right {'twice' if progress.owed > 1 else 'once more'}."


def report(record: Mapping[str, Progress]) -> str:
    if not record:
        return "You haven't answered a practice question yet."
    by_topic: dict[str, list[Progress]] = defaultdict(list)
    for progress in record.values():
        by_topic[progress.topic].append(progress)
    titles, lines = built_in.topics(), []
    for topic in [*titles, *sorted(by_topic.keys() - titles.keys())[:15]]:
        met = by_topic[topic]
        total = f" of {len(built_in.sources(topic))}" if topic in titles else ""
        mastered, owing = sum(not each.owed for each in met), sum(bool(each.owed) for each in met)
        answers = f"{sum(each.successes for each in met)} of {sum(each.attempts for each in met)} answers right"
        state = (
            f"{mastered}{total} done, {answers}" + (f", {owing} to revisit" if owing else "") if met else "not started"
        )
        lines.append(f"- **{escape(titles.get(topic, topic))}:** {state}")
    return "\n".join(lines)
