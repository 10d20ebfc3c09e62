// Short sounds, made here so that there is nothing to download.
let audio;

// Browsers allow sound only after the player has touched the page.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => (audio ??= new AudioContext()).resume());
}

function shape(source, start, seconds, volume) {
  const gain = new GainNode(audio);
  const at = audio.currentTime + start;
  gain.gain.setValueAtTime(volume, at);
  gain.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  source.connect(gain).connect(audio.destination);
  return [at, at + seconds];
}

function tone(frequency, start, seconds, volume = 0.12) {
  const oscillator = new OscillatorNode(audio, { frequency, type: "triangle" });
  const [from, until] = shape(oscillator, start, seconds, volume);
  oscillator.start(from);
  oscillator.stop(until);
}

function swish(start, seconds = 0.07) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, i, samples) => (samples[i] = 2 * Math.random() - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const paper = noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 2400 }));
  noise.start(shape(paper, start, seconds, 0.25)[0]);
}

const SOUNDS = {
  deal: () => [0, 1, 2, 3, 4].forEach((card) => swish(0.07 * card)),
  chips: () => [2900, 3400].forEach((pitch, chip) => tone(pitch, 0.05 * chip, 0.04, 0.06)),
  check: () => [0, 0.11].forEach((start) => tone(150, start, 0.06, 0.3)),
  fold: () => swish(0, 0.16),
  draw: () => [0, 0.12].forEach((start) => swish(start)),
  win: () => [523, 659, 784].forEach((pitch, note) => tone(pitch, 0.25 + 0.09 * note, 0.3, 0.08)),
  arrival: () => [784, 587].forEach((pitch, note) => tone(pitch, 0.22 * note, 0.4)),
  turn: () => [660, 880].forEach((pitch, note) => tone(pitch, 0.1 + 0.12 * note, 0.25)),
};

export function play(cue) {
  if (audio?.state === "running" && !preferences.values.muted) SOUNDS[cue]?.();
}
