// Plays the samples that the session makes. A browser allows sound only after a touch or a key.

import { onPanel } from "./bridge.js";
import { decoded } from "./bytes.js";
import { byId } from "./dom.js";

const HEAD_START_SECONDS = 0.07; // so that a late frame leaves no gap
const LONGEST_BACKLOG_SECONDS = 0.4;
const RATE = 48_000; // the session's; at any other, each piece would be resampled alone, and click

const mute = byId("mute");
// Made now, since that takes long enough to delay a first key.
const audio = new AudioContext({ sampleRate: RATE });
let nextSample = 0;

for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => audio.state !== "running" && audio.resume());
}

mute.addEventListener("click", () => {
  mute.ariaPressed = `${mute.ariaPressed !== "true"}`;
});

onPanel("sound", (/** @type {string | null} */ shown) => {
  if (!shown || audio.state !== "running" || mute.ariaPressed === "true") return;
  const now = audio.currentTime * RATE;
  if (nextSample < now) nextSample = Math.round(now + HEAD_START_SECONDS * RATE);
  if (nextSample > now + LONGEST_BACKLOG_SECONDS * RATE) return;
  const samples = Float32Array.from(new Int16Array(decoded(shown).buffer), (it) => it / 0x8000);
  const buffer = audio.createBuffer(1, samples.length, RATE);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(nextSample / RATE);
  nextSample += samples.length;
});
