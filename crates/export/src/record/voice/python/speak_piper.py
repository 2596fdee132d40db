"""Speaks with the Piper voice whose .onnx file and settings are the arguments."""

import sys
from itertools import accumulate

import numpy as np
from alignment import word_starts
from piper import PiperVoice
from serving import Said, serve


class Piper:
    def __init__(self, model: str, settings: str) -> None:
        self.voice = PiperVoice.load(model, settings, include_alignments=True)

    def say(self, words: list[str]) -> Said:
        chunks = list(self.voice.synthesize("".join(words), include_alignments=True))
        rate_hz = self.voice.config.sample_rate
        samples = np.concatenate(
            [np.zeros(0, np.float32), *(it.audio_float_array for it in chunks)]
        )
        # Piper gives none for a model whose durations it cannot find.
        if not all(chunk.phoneme_alignments for chunk in chunks):
            return Said(samples, rate_hz, None)
        said = [phoneme for chunk in chunks for phoneme in chunk.phoneme_alignments]
        firsts = list(accumulate((int(it.num_samples) for it in said), initial=0))
        alone = [
            [it for part in self.voice.phonemize(word) for it in part] for word in words
        ]
        # Each chunk opens with the silence ^, which is no part of its first word.
        starts = word_starts([it.phoneme for it in said], [[]] + alone)[1:]
        return Said(samples, rate_hz, [firsts[start] / rate_hz for start in starts])


if __name__ == "__main__":
    serve(lambda: Piper(sys.argv[1], sys.argv[2]).say)
