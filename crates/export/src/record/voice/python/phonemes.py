"""Words as the phonemes that Kokoro was trained on: Chinese by misaki, and the rest by eSpeak NG."""

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from alignment import word_starts

HAN = re.compile("[\u4e00-\u9fff]")
MARKS = str.maketrans("。，、：；！？", ".,,:;!?", " ")

# eSpeak NG ties the halves of one sound with ^, and Kokoro has a letter for most. In this order.
COMMON = {
    "e^ɪ": "A",
    "a^ɪ": "I",
    "a^ʊ": "W",
    "ɔ^ɪ": "Y",
    "o^ʊ": "O",
    "ə^ʊ": "Q",
    "e^ə": "ɛː",
    "t^ʃ": "ʧ",
    "d^ʒ": "ʤ",
    "ə^l": "ᵊl",
    "n\u0329": "ᵊn",
    "^": "",
    "ʲ": "",
    "ɚ": "əɹ",
    "ɐ": "ə",
    "r": "ɹ",
    "o": "ɔ",
    "ʔ": "t",
}
ACCENTS = {
    "en-us": COMMON | {"ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ː": "", "ɾ": "T"},
    "en-gb": COMMON | {"iə": "ɪə"},
}


def of_words(words: list[str], accent: str) -> list[str]:
    """The phonemes of each word, with the mark or space that follows it."""
    phonemes: list[str] = []
    for run, marks in runs(words):
        parts = chinese(run) if HAN.match(run[0]) else english(run, accent)
        parts[-1] = parts[-1].rstrip() + marks.translate(MARKS) + " "
        phonemes += parts
    return phonemes


def runs(words: list[str]) -> Iterator[tuple[list[str], str]]:
    """The stretches of bare words that are in one script and one clause, and the marks after each."""
    run: list[str] = []
    for word, following in pairwise([*words, ""]):
        run.append(word.rstrip(" .,:;!?。，、：；！？"))
        marks = word[len(run[-1]) :]
        if (
            marks.strip()
            or not following
            or bool(HAN.match(word)) != bool(HAN.match(following))
        ):
            yield run, marks
            run = []


def english(words: list[str], accent: str) -> list[str]:
    together = espeak(" ".join(words), accent)
    starts = word_starts(together, [espeak(word, accent) for word in words])
    return [
        together[start:end] for start, end in pairwise([0, *starts[1:], len(together)])
    ]


@cache
def espeak(text: str, accent: str) -> str:
    """It is GPL, so it runs as a program of its own."""
    command = [
        "espeak-ng",
        "-q",
        "--ipa",
        "--tie=^",
        "-b",
        "1",
        "-v",
        accent,
        "--stdin",
    ]
    output = subprocess.run(
        command, input=text.encode(), stdout=subprocess.PIPE, check=True
    ).stdout
    # Brackets name the language of a foreign word.
    phonemes = " ".join(re.sub(r"\(.*?\)", "", output.decode()).split())
    for theirs, ours in ACCENTS[accent].items():
        phonemes = phonemes.replace(theirs, ours)
    return phonemes


def chinese(characters: list[str]) -> list[str]:
    # English alone need not wait for its dictionaries.
    import mandarin

    return mandarin.of_characters("".join(character[0] for character in characters))
