"""Speaks with Kokoro. The arguments are its tokenizer, a voice, its model and eSpeak NG's accent."""

import json
import sys
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import phonemes
from serving import Said, serve

RATE_HZ = 24_000
# Inside the model: how many frames each phoneme lasts.
DURATIONS = "/encoder/Clip_output_0"
FRAME_S = 0.025
# The sound comes this much earlier than they say, as the ends of its pauses show.
LEAD_S = 0.055
STYLE_LENGTH = 256
# The model takes 510, but hurries as it nears that.
MOST_PHONEMES = 300
PAUSE = frozenset(".,:;!?")


class Kokoro:
    def __init__(self, model: Path, tokenizer: Path, voice: Path, accent: str) -> None:
        self.accent = accent
        self.ids: dict[str, int] = json.loads(tokenizer.read_bytes())["model"]["vocab"]
        self.styles = np.fromfile(voice, "<f4").reshape(-1, 1, STYLE_LENGTH)
        graph = onnx.load(model)
        graph.graph.output.add().name = DURATIONS
        self.session = onnxruntime.InferenceSession(
            graph.SerializeToString(), providers=["CPUExecutionProvider"]
        )

    def say(self, words: list[str]) -> Said:
        known = [
            "".join(phoneme for phoneme in word if phoneme in self.ids)[:MOST_PHONEMES]
            for word in phonemes.of_words(words, self.accent)
        ]
        samples = np.zeros(0, np.float32)
        starts_s: list[float] = []
        for breath in breaths(known):
            ids = [self.ids[phoneme] for phoneme in "".join(breath).rstrip()]
            inputs = {
                "input_ids": np.array([[0, *ids, 0]], np.int64),
                "style": self.styles[max(len(ids) - 1, 0)],
                "speed": np.ones(1, np.float32),
            }
            sound, frames = self.session.run(None, inputs)
            # The first is that of the 0 before the phonemes.
            times_s = len(samples) / RATE_HZ + np.cumsum(frames) * FRAME_S - LEAD_S
            firsts = accumulate((len(word) for word in breath[:-1]), initial=0)
            starts_s += [float(times_s[min(first, len(ids))]) for first in firsts]
            samples = np.concatenate([samples, sound.ravel()])
        return Said(samples, RATE_HZ, starts_s)


def breaths(words: list[str]) -> Iterator[list[str]]:
    """Parts a long sentence, after a clause if it can."""
    while words:
        ends = accumulate(len(word) for word in words)
        count = sum(end <= MOST_PHONEMES for end in ends)
        if count < len(words):
            clauses = [at + 1 for at in range(count) if PAUSE & set(words[at])]
            count = max(clauses, default=count)
        yield words[:count]
        words = words[count:]


if __name__ == "__main__":
    tokenizer, voice, model = map(Path, sys.argv[1:4])
    serve(lambda: Kokoro(model, tokenizer, voice, sys.argv[4]).say)
