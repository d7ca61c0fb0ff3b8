"""Print part of a real meeting as Vosk would, one growing hypothesis after another.

python examples/replay_meeting.py | unfalter stream

The words are a transcript from the AMI Meeting Corpus (Carletta et al. 2005, CC BY 4.0).
"""

import json
import signal
import sys
import time

from unfalter_corpora import excerpt

SECONDS_PER_WORD = 0.15
SHORTEST_WORDS = 12
UTTERANCES = 8


def main() -> None:
    """Replay the excerpt's first long utterances at about twice the speed of speech."""
    # End quietly on Ctrl-C or when the reader goes away, as other filters do.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    watched = sys.stderr.isatty()
    long = [utterance for utterance in excerpt.read().scored() if len(utterance) >= SHORTEST_WORDS]
    for utterance in long[:UTTERANCES]:
        words = [token.key for token in utterance.tokens]
        if not watched:
            # A log cannot strike words out, so give it something to compare the clean line with.
            print("\nheard:", *words, file=sys.stderr)
        for count in range(1, len(words) + 1):
            print(json.dumps({"partial": " ".join(words[:count])}), flush=True)
            time.sleep(SECONDS_PER_WORD if watched else 0)
        print(json.dumps({"text": " ".join(words)}), flush=True)
        time.sleep(4 * SECONDS_PER_WORD)


if __name__ == "__main__":
    main()
