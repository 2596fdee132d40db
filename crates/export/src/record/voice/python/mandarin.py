"""Chinese characters as Kokoro's phonemes."""

import logging
import re

import jieba
from misaki.zh import ZHG2P
from pypinyin import Style, lazy_pinyin

# Characters with two readings, where pypinyin picks the wrong one in talk about schedulers.
READINGS = {
    "调(?=[到回成大小高低上下参])": "tiao2",
    "切(?=[成分开])(?<!一切)": "qie1",
    "空(?=[着出余])": "kong4",
    "(?<=[去不来])数(?![据量字值组])": "shu3",
    "(?<=[一两二三四每这那上下])行(?![动为业])": "hang2",
    "(?<=[变最更很太])长": "chang2",
    "(?<=[没不归快])还$|还(?=[给回])": "huan2",
    "重(?=[算试放启跑])(?<!权重)": "chong2",
    "(?<=[就还都总])得(?![到出了分])": "dei3",
    "得(?=[下起住])": "de5",
    "(?<=一[块批级步格个次])地": "de5",
    "(?<=[干用跑管]不)了": "liao3",
}

jieba.setLogLevel(logging.WARNING)


def pinyin_of(text: str) -> list[str]:
    """A syllable for each character, which is empty if none is known."""
    syllables: list[str] = lazy_pinyin(
        jieba.lcut(text),
        style=Style.TONE3,
        neutral_tone_with_five=True,
        errors=lambda unknown: [""] * len(unknown),
    )
    for pattern, syllable in READINGS.items():
        for found in re.finditer(pattern, text):
            syllables[found.start()] = syllable
    return syllables


def of_characters(text: str) -> list[str]:
    """One entry for each character. A word's last has a space after it."""
    phonemes = [ZHG2P.py2ipa(it) if it[:1].isalpha() else "" for it in pinyin_of(text)]
    for _, _, end in jieba.tokenize(text):
        phonemes[end - 1] += " "
    return phonemes
