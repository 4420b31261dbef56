import { signal } from "@preact/signals";
import { Copy } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Fault } from "../../package/types.js";
import { faultOf } from "../engine.js";
import { openFile } from "../file/state.js";
import { Button, Dialog, Notice } from "../parts/controls.js";
import { message, type Reading, ReadingFields, readOptions, Remedies } from "../parts/reading.js";
import { fragment, load, puzzle } from "./state.js";

/** Far more than any one puzzle takes. Longer text is only offered to the half that reads files. */
const LONGEST_PASTE = 200_000;

export const pasting = signal<{ text: string; fault?: Fault } | undefined>(undefined);
export const isSharing = signal(false);

/** Reads a puzzle into the editor, or opens the dialog to say why not. */
export function paste(text: string, reading: Reading = {}): void {
  try {
    if (text.length <= LONGEST_PASTE) {
      load(text, readOptions(reading));
      pasting.value = undefined;
    } else {
      pasting.value = undefined;
      openFile(new File([text], "pasted.txt"), { reading });
    }
  } catch (error) {
    pasting.value = { text, fault: faultOf(error) };
  }
}

export function PasteDialog({ text, fault }: { text: string; fault?: Fault }): VNode {
  const [reading, setReading] = useState<Reading>({});
  const close = (): void => (pasting.value = undefined);
  const retry = (next: Reading): void => {
    setReading(next);
    paste(text, next);
  };
  const asFile = (): void => {
    close();
    openFile(new File([text], "pasted.txt"), { reading });
  };
  return (
    <Dialog title="Paste a puzzle" onClose={close}>
      <label class="field">
        One line, a grid, CSV, JSON or a link, with . or 0 for a blank
        <textarea
          rows={11}
          autofocus
          spellcheck={false}
          wrap="off"
          value={text}
          onInput={(event) => (pasting.value = { text: event.currentTarget.value })}
          onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && paste(text, reading)}
        />
      </label>
      {fault && (
        <Notice look="bad">
          <p>{message(fault)}</p>
          <Remedies fault={fault} reading={reading} onChange={retry} />
        </Notice>
      )}
      <ReadingFields reading={reading} onChange={setReading} />
      <div class="row last">
        {fault && text.trim().includes("\n") && <Button onClick={asFile}>Open it as a file of many</Button>}
        <Button look="primary" onClick={() => paste(text, reading)}>
          Read the puzzle
        </Button>
      </div>
    </Dialog>
  );
}

function Copyable({ label, text }: { label: string; text: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [result, setResult] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setResult("Copied.");
    } catch {
      input.current?.select();
      setResult("The browser would not copy it, so it is selected for you to copy.");
    }
  };
  return (
    <div>
      <div class="row ends">
        <label class="field">
          {label}
          <input ref={input} type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <Button look="icon" icon={Copy} onClick={() => void copy()}>{`Copy the ${label.toLowerCase()}`}</Button>
      </div>
      <p class="hint" role="status">
        {result}
      </p>
    </div>
  );
}

export function ShareDialog(): VNode {
  const { text, regions } = puzzle.value;
  return (
    <Dialog title="Share this puzzle" onClose={() => (isSharing.value = false)}>
      <Copyable label="Link" text={`${location.href.split("#")[0]}#${fragment(puzzle.value)}`} />
      <Copyable label="Text" text={regions ? `${text}\t${regions}` : text} />
      {location.protocol === "file:" && (
        <p class="hint">
          This page was opened from disk, so the link works only on this machine. Send the text, or put the page on any
          web host.
        </p>
      )}
    </Dialog>
  );
}
