import { LanedokuError } from "./error.js";
import type { Fault, Source } from "./types.js";

interface Exports {
  memory: { buffer: ArrayBuffer };
  call(requestLength: number, attachmentLength: number): void;
}

/** The order of `Channel` in binding/src/host.rs. */
const [REPLY, FAILURE] = [0, 1];

export interface Extras {
  timeLimit?: number;
  attachment?: Uint8Array;
  /** Hears each part of a long result. The bytes are only lent. */
  onPart?: (bytes: Uint8Array<ArrayBuffer>) => void;
}

export function parseJson<Result>(bytes: Uint8Array): Result {
  return JSON.parse(new TextDecoder().decode(bytes)) as Result;
}

/** One running copy of the WebAssembly module, and the host's side of its calls. */
export class Instance {
  #exports?: Exports;
  #call?: Extras & { request: Uint8Array; reply?: unknown; fault?: Fault };

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly source?: Source,
  ) {}

  call<Result>(call: unknown, extras: Extras = {}): Result {
    if (this.#call) throw new Error("lanedoku cannot be called from inside one of its own calls");
    const request = new TextEncoder().encode(JSON.stringify({ call, timeLimit: extras.timeLimit }));
    this.#exports ??= this.#instantiate();
    this.#call = { ...extras, request };
    const state = this.#call;
    try {
      this.#exports.call(request.length, extras.attachment?.length ?? 0);
    } catch (error) {
      // A call that was cut short leaves the module's memory in no known state.
      this.#exports = undefined;
      if (!state.fault) throw error;
    } finally {
      this.#call = undefined;
    }
    if (state.fault) throw new LanedokuError(state.fault);
    return state.reply as Result;
  }

  #instantiate(): Exports {
    // Addresses above 2 GiB arrive as negative numbers.
    const memory = (at: number, length: number) => new Uint8Array(exports.memory.buffer, at >>> 0, length >>> 0);
    const copy = (bytes: Uint8Array | undefined, to: number): number => {
      if (bytes) memory(to, bytes.length).set(bytes);
      return bytes?.length ?? 0;
    };
    const origin = performance.timeOrigin;
    const host = {
      now: () => origin + performance.now(),
      request: (to: number, attachmentTo: number) => {
        copy(this.#call?.request, to);
        copy(this.#call?.attachment, attachmentTo);
      },
      read: (offset: number, to: number, most: number) => copy(this.source?.read(offset, most).subarray(0, most), to),
      send: (channel: number, from: number, length: number) => this.#receive(channel, memory(from, length)),
    };
    const exports = new WebAssembly.Instance(this.module, { host }).exports as unknown as Exports;
    return exports;
  }

  #receive(channel: number, bytes: Uint8Array<ArrayBuffer>): void {
    if (!this.#call) return;
    if (channel === REPLY) this.#call.reply = parseJson(bytes);
    else if (channel === FAILURE) this.#call.fault = parseJson(bytes);
    else this.#call.onPart?.(bytes);
  }
}
