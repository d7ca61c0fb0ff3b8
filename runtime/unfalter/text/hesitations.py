"""The other ways in which recognisers write a hesitation."""

import re

from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import Token

_TAG = re.compile(r"(?:%(hesitation|uh|um|ah|eh|er|hm)|[\[<{](hesitation|uh|um)[\]>}])\W*", re.I)
_DRAWN_OUT = re.compile(
    r"(?P<uh>u+h+)|(?P<um>u+h*m+)|(?P<erm>er+m+)|(?P<er>er{3,})|(?P<ah>a+h+)|(?P<eh>e+h+)"
    r"|(?P<hmm>h+m+)|(?P<mm>m{3,})"
)


def is_tag(text: str) -> bool:
    """Whether a word is a recogniser's sign for a hesitation: `%HESITATION`, `[UH]`."""
    return _TAG.fullmatch(text) is not None


def as_usually_spelled(text: str, token: Token) -> Token:
    """The token of a tag or of a drawn-out `ummmm`, as the model knows it; any other as it is."""
    if is_tag(text):
        return token._replace(key="uh", capital=False, capitals=False)
    drawn_out = token.key not in HESITATIONS and _DRAWN_OUT.fullmatch(token.key)
    return token._replace(key=drawn_out.lastgroup or "") if drawn_out else token
