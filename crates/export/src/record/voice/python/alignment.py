"""Finds the words in a clause's phonemes, where eSpeak NG has run some together or weakened them."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate


def word_starts(together: Sequence[str], alone: Sequence[Sequence[str]]) -> list[int]:
    """The index in `together` of each word, given the phonemes that each has when said `alone`."""
    apart = [phoneme for word in alone for phoneme in (*word, " ")]
    places: list[int] = []
    edits = SequenceMatcher(None, apart, list(together), autojunk=False).get_opcodes()
    for _, first, end, its_first, its_end in edits:
        count, its_count = end - first, its_end - its_first
        places += [its_first + step * its_count // count for step in range(count)]
    firsts = list(accumulate((len(word) + 1 for word in alone), initial=0))[:-1]
    # A word starts after its space, even where its first phoneme has changed.
    return [
        places[first - 1] + 1
        if first > 0 and list(together[places[first - 1] :][:1]) == [" "]
        else places[first]
        for first in firsts
    ]
