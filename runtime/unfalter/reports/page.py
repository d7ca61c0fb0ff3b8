"""The HTML report: one page that needs no other file and runs no script."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from unfalter.formats.transcript.turns import Turn
from unfalter.reports.runs import runs

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>unfalter report</title>
<style>
body { font: 17px/2.1 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.2em; margin-bottom: 0; overflow-wrap: anywhere }
p { white-space: pre-wrap; overflow-wrap: anywhere }
.summary { color: #555; margin-top: 0 }
[data-label] { padding: 0.1em 0.25em; border-radius: 0.25em }
[data-label]::after {
  content: attr(data-label); display: inline-block; margin-left: 0.4em; font-size: 0.65em;
  line-height: 1; color: #444; vertical-align: super
}
.reparandum { background: #fdd } .interregnum { background: #fe9 } .filler { background: #def }
.marker { background: #edf } mark { background: #dfd }
</style>
<h1>What unfalter removed</h1>
"""


def page(files: Mapping[str, Sequence[Turn]]) -> str:
    """Each file's words, the removed ones with their labels and the guarded with their guards."""
    return _HEAD + "".join(part for name in files for part in _section(name, files[name]))


def _section(name: str, turns: Sequence[Turn]) -> Iterator[str]:
    total = sum(len(turn.result.words) for turn in turns)
    counts = Counter(word.label for turn in turns for word in turn.result.words if word.removed)
    kinds = "".join(f", {label} {count:,}" for label, count in counts.most_common())
    yield f"<h2>{escape(name)}</h2>\n"
    yield f'<p class="summary">Removed {counts.total():,} of {total:,} words{kinds}</p>\n'
    for turn in turns:
        yield f"<p><b>{escape(turn.speaker)}:</b> " if turn.speaker else "<p>"
        for space, text, (label, guard) in runs(
            turn, lambda word: (word.label if word.removed or word.guard else None, word.guard)
        ):
            text = escape(text)
            if guard:
                text = f'<mark data-label="{label}, kept: {guard}">{text}</mark>'
            elif label:
                text = f'<del class="{label}" data-label="{label}">{text}</del>'
            yield space + text
        yield "</p>\n"
