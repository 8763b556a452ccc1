"""Deadlines and dates as people type them."""

import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.numbers import tidy

DAY = 86_400

_EXAMPLES = "Write it like `3d`, `36h`, `1 week`, `2030-05-17 17:00 Europe/London` or `2030-05-17 5pm +02:00`."
_UNITS = {
    "w(?:eeks?)?": 604_800,
    "d(?:ays?)?": DAY,
    "h(?:ours?|rs?)?": 3_600,
    "m(?:in(?:ute)?s?)?": 60,
    "s(?:ec(?:ond)?s?)?": 1,
}
_SPAN = rf"(\d{{1,7}}(?:\.\d+)?) ?({'|'.join(_UNITS)})(?![a-z])"
_MOMENT = re.compile(
    r"(\d{4}-\d\d?-\d\d?)(?:(?:t|,? (?:at )?)(\d\d?)(?::(\d\d))?(?::00)? ?([ap]m\b)?)?,? ?(.*)", re.IGNORECASE
)
_FURTHEST_DAYS = 366


def read_deadline(text: str, now: float) -> float:
    """Discord does not tell a bot anyone's time zone, so a date needs its own."""
    typed = " ".join(tidy(text)[:200].split())
    if stamp := re.fullmatch(r"<t:(\d{1,12})(?::\w)?>", typed):
        deadline = float(stamp[1])
    elif re.fullmatch(rf"(?:in )?(?:{_SPAN}[ ,]*(?:and )?)+", typed.lower()):
        deadline = now + sum(float(amount) * _seconds(unit) for amount, unit in re.findall(_SPAN, typed.lower()))
    elif moment := _MOMENT.fullmatch(typed):
        deadline = _moment(*moment.groups(""))
    else:
        raise Refusal(f"I can't read {quote(text)} as a deadline. {_EXAMPLES}")
    if deadline <= now:
        raise Refusal(f"That deadline, <t:{deadline:.0f}:F>, has already passed.")
    if deadline > now + _FURTHEST_DAYS * DAY:
        raise Refusal(f"The limit on a deadline is {_FURTHEST_DAYS} days from now.")
    return deadline


def read_day(text: str) -> float:
    """The start of a day, in UTC."""
    try:
        return datetime.combine(date.fromisoformat(tidy(text)), datetime.min.time(), UTC).timestamp()
    except ValueError:
        raise Refusal(f"I can't read {quote(text)} as a date. Write the year first, like `2030-09-01`.") from None


def _seconds(unit: str) -> int:
    return next(seconds for pattern, seconds in _UNITS.items() if re.fullmatch(pattern, unit))


def _moment(day: str, hour: str, minute: str, half: str, zone: str) -> float:
    """With no time of day, the end of that day."""
    if hour and not (minute or half):
        raise Refusal(f"Is {quote(hour)} in the morning or the afternoon? {_EXAMPLES}")
    if half and not 1 <= int(hour) <= 12:
        raise Refusal(f"There is no {hour}{half}. {_EXAMPLES}")
    hours = (int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)) if hour else 23
    try:
        year, month, date_ = map(int, day.split("-"))
        return datetime(year, month, date_, hours, int(minute or 0) if hour else 59, tzinfo=_zone(zone)).timestamp()
    except ValueError:
        raise Refusal(f"There is no such date or time. {_EXAMPLES}") from None


def _zone(name: str) -> tzinfo:
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([-+]) ?(\d\d?):?([0-5]\d)?|utc|gmt|z", name, re.IGNORECASE):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if sign == "-" else 1))
    try:
        if "/" in name:  # EST and the like mean different things in different places, and ignore summer time
            return ZoneInfo((name.title() if name.islower() else name).replace(" ", "_"))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        pass
    problem = f"I don't know the time zone {quote(name)}." if name else "Which time zone is that in?"
    raise Refusal(f"{problem} {_EXAMPLES}")
