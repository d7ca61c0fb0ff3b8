"""Real inputs to the step graph, from which full-integer quantization takes its ranges."""

from collections.abc import Sequence

from unfalter.model.litert import LiteTagger
from unfalter.text.words import Token
from unfalter_train.data.packing import Arrays

# Each step's inputs are a third of a megabyte.
_MOST_STEPS = 1000


def record_inputs(exact: LiteTagger, sentences: Sequence[Sequence[Token]]) -> list[Arrays]:
    """What a float model is fed as it streams the sentences, cached rows included."""
    steps: list[Arrays] = []
    cache = exact.context(watch=lambda inputs: steps.append(dict(inputs)))
    # Spread over the whole set, and not only its first speaker.
    stride = max(1, sum(map(len, sentences)) // _MOST_STEPS)
    for tokens in sentences[::stride]:
        cache.rewind(0)
        cache.tag(tokens, 0, min(len(tokens), _MOST_STEPS), ended=True)
        if len(steps) >= _MOST_STEPS:
            break
    return steps
