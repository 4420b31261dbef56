// A file as a worker reads it. The library cannot wait for a stream, and a read that blocks costs nearly twice as much
// as a stream's. So a stream runs ahead between calls, and reads block only once it has been outrun.

import { LanedokuError } from "../../package/error.js";
import type { Source } from "../../package/types.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** More than a parcel of plain lines or of `puzzle,solution` rows takes. */
const AHEAD_BYTES = 3 << 20;
/** Each read that blocks is a round trip to the browser, so few large ones are faster than many small. */
const BLOCKING_BYTES = 4 << 20;
/** Short reads keep the library from taking much more than it needs, and the bytes in the cache. */
const PIECE_BYTES = 256 << 10;

function readBlocking(part: Blob): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    const reason =
      "the file has been changed or moved since it was chosen, or is no file that the browser may read; choose it again";
    throw new LanedokuError({ kind: "badInput", reason, remedies: [] });
  }
}

export class FileSource implements Source {
  readonly name: string;
  /** Null where the browser cannot stream into our buffers, and once the stream has ended. */
  #stream?: ReadableStreamBYOBReader | null;
  /** The bytes in hand, in order and without gaps, and the offsets of their start and end. */
  #pieces: Uint8Array<ArrayBuffer>[] = [];
  #start = 0;
  #end = 0;
  #spares: ArrayBuffer[] = [];

  constructor(private readonly file: File) {
    this.name = file.name;
  }

  async readAhead(): Promise<void> {
    try {
      if (this.#stream === undefined) this.#stream = this.file.stream().getReader({ mode: "byob" });
      while (this.#stream && this.#end < Math.min(this.#start + AHEAD_BYTES, this.file.size)) {
        const { value } = await this.#stream.read(new Uint8Array(this.#spares.pop() ?? new ArrayBuffer(PIECE_BYTES)));
        if (!value?.length) return this.close();
        this.#hold(value);
      }
    } catch {
      // If the fault is the file's, the next read that blocks meets it too, and names it.
      this.#stream = null;
    }
  }

  read(offset: number, most: number): Uint8Array {
    while (this.#pieces.length > 0 && offset >= this.#start + this.#pieces[0].length) {
      const [{ length, buffer }] = this.#pieces.splice(0, 1);
      this.#start += length;
      if (buffer.byteLength === PIECE_BYTES) this.#spares.push(buffer);
    }
    if (offset < this.#start || offset >= this.#end) {
      this.close();
      [this.#pieces, this.#start, this.#end] = [[], offset, offset];
      this.#hold(readBlocking(this.file.slice(offset, offset + BLOCKING_BYTES)));
    }
    return this.#pieces[0].subarray(offset - this.#start, offset - this.#start + Math.min(most, PIECE_BYTES));
  }

  /** Ends the stream. Reads go on working. */
  close(): void {
    this.#stream?.cancel().catch(() => undefined);
    this.#stream = null;
  }

  #hold(piece: Uint8Array<ArrayBuffer>): void {
    this.#pieces.push(piece);
    this.#end += piece.length;
  }
}
