"""Answers yarnscope's requests for speech: one line of JSON in, and one out.

A request has a sentence's `words`, each with the marks and spaces after it, and the `path` of the
WAV file to write. The reply lists the second at which each word starts, or is null if none is known.
"""

import json
import sys
import wave
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass
class Said:
    samples: NDArray[np.float32]
    rate_hz: int
    starts_s: list[float] | None


def serve(load: Callable[[], Callable[[list[str]], Said]]) -> None:
    # Whatever a library prints must not be taken for a reply.
    replies, sys.stdout = sys.stdout, sys.stderr
    say = load()
    for line in sys.stdin:
        request = json.loads(line)
        said = say(request["words"])
        peak = float(np.abs(said.samples).max(initial=1.0))
        with wave.open(request["path"], "wb") as file:
            file.setparams((1, 2, said.rate_hz, 0, "NONE", ""))
            file.writeframes((said.samples * (32767 / peak)).astype("<i2").tobytes())
        print(json.dumps(said.starts_s), file=replies, flush=True)
