"""A model's settings around another source of scores."""

from unfalter.model.tagger import Context, Tagger


class Wrapped:
    """A tagger whose every stream uses the one `context`, so that a vector can watch or set it."""

    def __init__(self, tagger: Tagger, context: Context) -> None:
        self.policy, self.vocabulary = tagger.policy, tagger.vocabulary
        self.format_version, self._context = tagger.format_version, context

    def context(self) -> Context:
        """The one that it was given."""
        return self._context
