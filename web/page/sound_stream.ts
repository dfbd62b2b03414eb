// Plays sound that arrives in pieces, without a seam between them.

/** How far ahead of the speaker a stream starts, so that a late piece is not heard as a gap. */
const leadSeconds = 0.06;
/** More than any line's buffer holds. */
const longestQueueSeconds = 10;

/** The browser would resample each piece by itself, and click where they meet. */
export class Resampler {
  /** The last frame of the piece before. */
  #previous: Float32Array = new Float32Array();
  /** Where the next output frame lies, in input frames from `#previous`. */
  #position = 1;

  /** Takes interleaved samples and gives an array for each channel. `step` is the input's rate over the output's. */
  convert(samples: Float32Array, channels: number, step: number): Float32Array<ArrayBuffer>[] {
    const frames = Math.floor(samples.length / channels);
    const count = Math.max(0, Math.ceil((frames - this.#position) / step));
    const output = Array.from({ length: channels }, (_, channel) => {
      const levels = new Float32Array(count);
      for (let index = 0; index < count; index++) {
        const position = this.#position + index * step;
        const next = Math.min(Math.floor(position), frames - 1);
        const before = next === 0 ? (this.#previous[channel] ?? 0) : samples[(next - 1) * channels + channel];
        levels[index] = before + (samples[next * channels + channel] - before) * (position - next);
      }
      return levels;
    });
    this.#position = Math.max(0, this.#position + count * step - frames);
    this.#previous = samples.slice((frames - 1) * channels);
    return output;
  }
}

export class SoundStream {
  readonly #context: AudioContext;
  readonly #resampler = new Resampler();
  readonly #sources = new Set<AudioBufferSourceNode>();
  readonly #onIdle: () => void;
  /** On the context's clock. Whole frames, so that pieces meet exactly. */
  #nextFrame = 0;

  constructor(context: AudioContext, onIdle: () => void) {
    this.#context = context;
    this.#onIdle = onIdle;
  }

  append(samples: Float32Array, rate: number, numberOfChannels: number): void {
    const { currentTime, sampleRate, destination } = this.#context;
    const now = currentTime * sampleRate;
    if (this.#nextFrame <= now) this.#nextFrame = Math.ceil(now + leadSeconds * sampleRate);
    if ((this.#nextFrame - now) / sampleRate + samples.length / numberOfChannels / rate > longestQueueSeconds) return;

    const channels = this.#resampler.convert(samples, numberOfChannels, rate / sampleRate);
    const { length } = channels[0];
    if (length === 0) return;
    const buffer = new AudioBuffer({ length, numberOfChannels, sampleRate });
    channels.forEach((levels, channel) => void buffer.copyToChannel(levels, channel));
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.onended = () => this.#sources.delete(source) && this.#sources.size === 0 && this.#onIdle();
    source.connect(destination);
    source.start(this.#nextFrame / sampleRate);
    this.#sources.add(source);
    this.#nextFrame += length;
  }

  stop(): void {
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
  }
}
