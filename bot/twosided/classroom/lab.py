"""A lab that a class is running."""

import json
from dataclasses import dataclass

from twosided.classroom.activities import Activity
from twosided.teaching.labs.kinds import LABS, LabKind


@dataclass(frozen=True, kw_only=True)
class Lab(Activity):
    """Its `title` is a key of LABS."""

    kind = command = "lab"

    @property
    def setup(self) -> LabKind:
        return LABS[self.title]

    def is_answered_in(self, state: str) -> bool:
        return bool(json.loads(state).get(self.setup.result, "") != "")
