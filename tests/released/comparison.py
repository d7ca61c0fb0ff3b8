"""Comparing with the release's answers. A later release may add keys, and may not lose any."""

from collections.abc import Iterator


def lost(old: object, new: object, slack: float | None = 0.0, at: str = "") -> Iterator[str]:
    """What `old` holds and `new` does not. With no slack given, a value need only keep its type."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from lost(value, new[key], slack, f"{at}.{key}")
            else:
                yield f"{at}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new) and (slack is not None or not new):
            yield f"{at} had {len(old)} items, and has {len(new)}"
        for index, (was, now) in enumerate(zip(old, new, strict=False)):
            yield from lost(was, now, slack, f"{at}[{index}]")
    elif not _is_same(old, new, slack):
        yield f"{at} was {old!r}, and is {new!r}"


def _is_same(old: object, new: object, slack: float | None) -> bool:
    if {type(old), type(new)} <= {int, float}:
        return slack is None or abs(old - new) <= (slack if isinstance(old, float) else 0)
    if slack is None:
        return old is None or type(old) is type(new)
    return type(old) is type(new) and old == new
