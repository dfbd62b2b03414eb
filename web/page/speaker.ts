// Plays one VM's sound through Web Audio.
import type { Handlers } from "./protocol.ts";
import { SoundStream } from "./sound_stream.ts";

const beepHertz = 880;
const beepSeconds = 0.1;
const beepVolume = 0.15;
const mostChannels = 8;
/** Every browser takes buffers at the rates between these. */
const [lowestRate, highestRate] = [8000, 96000];

const floatsOf = (words: Uint32Array) => new Float32Array(words.buffer, words.byteOffset, words.length);

const isPlayable = (rate: number, channels: number, words?: Uint32Array) =>
  rate >= 1 && channels >= 1 && channels <= Math.min(mostChannels, words?.length ?? 0);

function toClip(samples: Float32Array, rate: number, numberOfChannels: number): AudioBufferSourceOptions {
  const sampleRate = Math.min(Math.max(rate, lowestRate), highestRate);
  const buffer = new AudioBuffer({ length: samples.length / numberOfChannels, numberOfChannels, sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const levels = buffer.getChannelData(channel);
    for (let frame = 0; frame < levels.length; frame++) levels[frame] = samples[frame * numberOfChannels + channel];
  }
  return { buffer, playbackRate: rate / sampleRate };
}

export class Speaker {
  readonly #clips = new Map<number, AudioBufferSourceOptions>();
  readonly #playing = new Map<number, AudioBufferSourceNode | SoundStream>();
  /** Voices that are to loop as soon as the visitor has used the page. */
  readonly #waiting = new Set<number>();
  readonly #listening = new AbortController();
  #context: AudioContext | undefined;

  constructor() {
    const wake = () => {
      void this.#context?.resume();
      for (const voice of [...this.#waiting]) this.#play(voice, true);
    };
    for (const type of ["pointerup", "keydown"]) {
      addEventListener(type, wake, { capture: true, signal: this.#listening.signal });
    }
  }

  readonly handlers = {
    clip: (voice, rate, channels, words) => {
      if (isPlayable(rate, channels, words)) this.#clips.set(voice, toClip(floatsOf(words), rate, channels));
    },
    forget: (voice) => void this.#clips.delete(voice),
    stream: (voice, rate, channels, words) => {
      if (isPlayable(rate, channels, words)) this.#streamOf(voice)?.append(floatsOf(words), rate, channels);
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
    const clip = this.#clips.get(voice);
    if (!context && clip && loop) this.#waiting.add(voice);
    if (!context || !clip) return;
    const source = new AudioBufferSourceNode(context, { ...clip, loop });
    source.onended = () => this.#ended(voice, source);
    source.connect(context.destination);
    source.start();
    this.#playing.set(voice, source);
  }

  /** Until the visitor has used the page, a stream runs on unheard. */
  #streamOf(voice: number): SoundStream | undefined {
    const known = this.#playing.get(voice);
    if (known instanceof SoundStream) return known;
    const context = this.#allowedContext();
    if (!context) return undefined;
    const stream: SoundStream = new SoundStream(context, () => this.#ended(voice, stream));
    this.#playing.set(voice, stream);
    return stream;
  }

  #ended(voice: number, sound: AudioBufferSourceNode | SoundStream): void {
    if (this.#playing.get(voice) === sound) this.#playing.delete(voice);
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
