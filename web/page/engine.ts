import { decompress } from "fzstd";
import { LanedokuError } from "../package/error.js";
import { Lanedoku } from "../package/lanedoku.js";
import type { Fault } from "../package/types.js";
import type { Calls, Message, Request } from "./worker.js";

/** The library on the page's own thread. It is only for calls that always end at once: reading and drawing. */
export let library: Lanedoku;
let workerAddress: string;

const embedded = (id: string): string => document.getElementById(id)?.textContent ?? "";

function fromBase64(encoded: string): Uint8Array {
  const builtIn = Uint8Array as { fromBase64?: (encoded: string) => Uint8Array };
  if (builtIn.fromBase64) return builtIn.fromBase64(encoded);
  const text = atob(encoded);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export async function start(): Promise<void> {
  const packed = fromBase64(embedded("wasm"));
  library = new Lanedoku(await WebAssembly.compile(decompress(packed) as Uint8Array<ArrayBuffer>));
  workerAddress = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
}

export function faultOf(error: unknown): Fault {
  return error instanceof LanedokuError ? error.fault : { kind: "internal", reason: String(error), remedies: [] };
}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  onPart?(part: unknown): void;
}

/** A worker, which starts when it is first needed and answers calls in order. */
export class Helper {
  #worker?: Worker;
  #waiting: Waiting[] = [];

  /** The number of calls that it has not answered. */
  get load(): number {
    return this.#waiting.length;
  }

  call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
    { transfer = [], onPart }: { transfer?: Transferable[] } & Pick<Waiting, "onPart"> = {},
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ name, args } satisfies Request, transfer);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, onPart }));
  }

  /** Ends the worker at once. The calls under way never return, so nothing that awaits them goes on. */
  stop(): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting = [];
  }

  /** As `stop`, but an idle worker is kept for the next call. */
  interrupt(): void {
    if (this.load > 0) this.stop();
  }

  #start(): Worker {
    const worker = new Worker(workerAddress);
    worker.postMessage(library.module);
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("part" in data) this.#waiting[0].onPart?.(data.part);
      else if ("fault" in data) this.#waiting.shift()?.reject(new LanedokuError(data.fault));
      else this.#waiting.shift()?.resolve(data.result);
    };
    worker.onerror = (event) => {
      this.#waiting.forEach((waiting) => waiting.reject(new Error(event.message || "a worker could not start")));
      this.stop();
    };
    return worker;
  }
}
