// Plays one VM's sound through Web Audio.
import type { Handlers } from "./protocol.ts";

const beepHertz = 880;
const beepSeconds = 0.1;
const beepVolume = 0.15;

function toBuffer(words: Uint32Array, sampleRate: number, numberOfChannels: number): AudioBuffer {
  const samples = new Float32Array(words.buffer, words.byteOffset, words.length);
  const buffer = new AudioBuffer({ length: samples.length / numberOfChannels, numberOfChannels, sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const levels = buffer.getChannelData(channel);
    for (let frame = 0; frame < levels.length; frame++) levels[frame] = samples[frame * numberOfChannels + channel];
  }
  return buffer;
}

export class Speaker {
  readonly #clips = new Map<number, AudioBuffer>();
  readonly #playing = new Map<number, AudioBufferSourceNode>();
  /** Voices that wait for their clip or for the visitor, and whether each is to loop. */
  readonly #waiting = new Map<number, boolean>();
  readonly #listening = new AbortController();
  #context: AudioContext | undefined;

  constructor() {
    const wake = () => {
      void this.#context?.resume();
      for (const [voice, loop] of [...this.#waiting]) this.#play(voice, loop);
    };
    for (const type of ["pointerup", "keydown"]) {
      addEventListener(type, wake, { capture: true, signal: this.#listening.signal });
    }
  }

  readonly handlers = {
    clip: (voice, sampleRate, channels, words) => {
      this.#clips.set(voice, toBuffer(words, sampleRate, channels));
      const loop = this.#waiting.get(voice);
      if (loop !== undefined) this.#play(voice, loop);
    },
    play: (voice, loop) => this.#play(voice, loop !== 0),
    silence: (voice) => this.#silence(voice),
    beep: () => {
      const context = this.#allowedContext();
      if (!context) return;
      const tone = new OscillatorNode(context, { frequency: beepHertz });
      tone.connect(new GainNode(context, { gain: beepVolume })).connect(context.destination);
      tone.start();
      tone.stop(context.currentTime + beepSeconds);
    },
  } satisfies Partial<Handlers>;

  /** Browsers play nothing until the visitor has used the page. */
  #allowedContext(): AudioContext | undefined {
    if (navigator.userActivation.hasBeenActive) this.#context ??= new AudioContext();
    return this.#context;
  }

  /** A loop waits for the visitor, but a single sound would be out of place by then, and is dropped. */
  #play(voice: number, loop: boolean): void {
    this.#silence(voice);
    const context = this.#allowedContext();
    const buffer = this.#clips.get(voice);
    if (!context || !buffer) {
      if (context || loop) this.#waiting.set(voice, loop);
      return;
    }
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    source.connect(context.destination);
    source.start();
    this.#playing.set(voice, source);
  }

  #silence(voice: number): void {
    this.#playing.get(voice)?.stop();
    this.#playing.delete(voice);
    this.#waiting.delete(voice);
  }

  close(): void {
    this.#listening.abort();
    void this.#context?.close();
  }
}
