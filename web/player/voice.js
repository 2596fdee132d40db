// Plays a published story's voice, a clip for each beat.

/** @type {Map<number, Promise<string>>} */
const clipUrls = new Map();
/** @type {HTMLAudioElement | undefined} */
let audio;
/** @type {number | null} */
let spokenBeat = null;
/** Counts changes of mind, so that a clip which arrives late knows not to play. */
let speechCount = 0;

/** @param {number} beat */
function clipUrl(beat) {
  const name = `voice-${beat}.mp3`;
  if (!clipUrls.has(beat) && name in manifest.assets) {
    const urlOf = (/** @type {Bytes} */ bytes) =>
      URL.createObjectURL(new Blob([bytes], { type: "audio/mpeg" }));
    clipUrls.set(beat, asset(name).then(urlOf));
  }
  return clipUrls.get(beat);
}

/**
 * @param {State} state
 * @param {boolean} isHeard
 */
async function keepVoice({ speech: said, isPlaying, isHeld, playhead }, isHeard) {
  const [speech, { speed }] = [isHeard ? said : null, playhead];
  // A presenter's beat holds before its last words, which go on over the finished picture.
  if (speech && speech.beat === spokenBeat && (isPlaying || isHeld)) {
    if (audio) audio.playbackRate = speed;
    return;
  }
  const count = ++speechCount;
  audio?.pause();
  spokenBeat = speech && isPlaying ? speech.beat : null;
  if (!speech || !isPlaying) return;
  const askedMs = performance.now();
  const offsetS = () => playhead.at_s - speech.startS + ((performance.now() - askedMs) / 1000) * speed;
  try {
    const url = await clipUrl(speech.beat);
    await new Promise((resolve) => setTimeout(resolve, (-offsetS() * 1000) / speed));
    if (count !== speechCount || !url) return;
    // One element for all, since Safari lets only one that a click has started go on by itself.
    audio ??= new Audio();
    audio.src = url;
    // A first word is worth more than a few tenths of a second.
    audio.currentTime = offsetS() < 0.4 ? 0 : offsetS();
    audio.playbackRate = speed;
    await Promise.all([audio.play(), clipUrl(speech.beat + 1)]);
  } catch (error) {
    // The captions carry on without it.
    console.warn(error);
  }
}
