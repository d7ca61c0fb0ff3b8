"""The licences and credits that a model inherits, and what an open recipe may learn from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from unfalter.errors import UnfalterError
from unfalter.model.licences import is_non_commercial


class Origin(NamedTuple):
    """A corpus, a checkpoint or a pre-trained model that a run learns from."""

    key: str
    """Where the recipe names it."""
    licences: Sequence[str]
    """An empty one is a licence that nobody has stated."""
    credits: Sequence[str]


def check_open(origins: Sequence[Origin]) -> None:
    """Refuse whatever would keep a company from shipping the model."""
    for key, licences, _ in origins:
        for licence in licences:
            if not licence:
                raise UnfalterError(
                    f"the recipe is open, but {key} has no stated licence; give {key}.licence, "
                    "or set open=false"
                )
            if is_non_commercial(licence):
                raise UnfalterError(
                    f"the recipe is open, but {key} is under {licence}, which is for "
                    "non-commercial use; leave it out, or set open=false"
                )


def inherited(origins: Sequence[Origin]) -> dict[str, Any]:
    """Each licence and credit, once, as a checkpoint holds them."""
    return {
        "licences": list(dict.fromkeys(x for origin in origins for x in origin.licences if x)),
        "credits": list(dict.fromkeys(x for origin in origins for x in origin.credits if x)),
    }
