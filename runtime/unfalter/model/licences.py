"""What a licence's name says about commercial use."""

import re

# The Linguistic Data Consortium's agreements are for research too.
_NON_COMMERCIAL = re.compile(r"\b(?:nc|non.?commercial|ldc\w*|research)\b", re.IGNORECASE)


def is_non_commercial(licence: str) -> bool:
    """Whether it would keep a company from shipping a model that learned under it."""
    return _NON_COMMERCIAL.search(licence) is not None
