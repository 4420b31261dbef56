import { signal } from "@preact/signals";
import { Copy } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Fault } from "../../package/types.js";
import { faultOf, library } from "../engine.js";
import { openFile } from "../file/state.js";
import { Button, Dialog, Notice, Spinner } from "../parts/controls.js";
import { message, type Reading, ReadingFields, ReadingRules, readOptions, Remedies } from "../parts/reading.js";
import { hasRules } from "../parts/rules.js";
import { fragment, isReading, load, puzzle, read, stopReading } from "./state.js";

/** Far more than any one puzzle takes. Longer text is only offered to the half that reads files. */
const LONGEST_PASTE = 200_000;

export const pasting = signal<{ text: string; fault?: Fault } | undefined>(undefined);
export const isSharing = signal(false);

/** Rules that were chosen for an empty grid are meant for the puzzle that comes. */
function readingAtFirst(): Reading {
  const { clues, described, rules } = puzzle.value;
  return clues + described.length === 0 ? { rules: rules.join() } : {};
}

/** Reads a puzzle into the editor, or opens the dialog to say why not. */
export async function paste(text: string, reading = readingAtFirst()): Promise<void> {
  try {
    if (text.length <= LONGEST_PASTE) {
      load(await read(text, readOptions(reading)));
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
  const [reading, setReading] = useState(readingAtFirst);
  const close = (): void => {
    stopReading();
    pasting.value = undefined;
  };
  const retry = (next: Reading): void => {
    setReading(next);
    void paste(text, next);
  };
  const asFile = (): void => {
    close();
    openFile(new File([text], "pasted.txt"), { reading });
  };
  return (
    <Dialog title="Paste a puzzle" onClose={close}>
      <label class="field">
        A line or a grid with . or 0 for a blank, CSV, JSON, an f-puzzles link, ISS text, a killer line or a Solo id
        <textarea
          rows={fault ? 5 : 9}
          autofocus
          spellcheck={false}
          wrap="off"
          value={text}
          onInput={(event) => (pasting.value = { text: event.currentTarget.value })}
          onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && void paste(text, reading)}
        />
      </label>
      {fault && (
        <Notice look="bad">
          <p>{message(fault)}</p>
          <Remedies fault={fault} reading={reading} onChange={retry} />
        </Notice>
      )}
      <ReadingRules reading={reading} onChange={setReading} />
      <ReadingFields reading={reading} onChange={setReading} />
      <div class="row last">
        {isReading.value && (
          <p class="hint pending late">
            <Spinner /> Reading…
          </p>
        )}
        {fault && text.trim().includes("\n") && <Button onClick={asFile}>Open it as a file of many</Button>}
        <Button look="primary" onClick={() => void paste(text, reading)}>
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
        <Button
          look="icon"
          icon={Copy}
          onClick={() => void copy()}
        >{`Copy the ${label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}`}</Button>
      </div>
      <p class="hint" role="status">
        {result}
      </p>
    </div>
  );
}

function Notated({ label, notation }: { label: string; notation: "iss" | "fpuzzles" }): VNode {
  try {
    return <Copyable label={label} text={library.notate(puzzle.value, notation)} />;
  } catch (error) {
    return <p class="hint">{`There is no ${label}: ${faultOf(error).reason}.`}</p>;
  }
}

export function ShareDialog(): VNode {
  const { text, regions, constraints } = puzzle.value;
  return (
    <Dialog title="Share this puzzle" onClose={() => (isSharing.value = false)}>
      <Copyable label="Link" text={`${location.href.split("#")[0]}#${fragment(puzzle.value)}`} />
      {constraints || hasRules(puzzle.value) ? (
        <>
          <Notated label="ISS text" notation="iss" />
          <Notated label="f-puzzles link" notation="fpuzzles" />
        </>
      ) : (
        <Copyable label="Text" text={regions ? `${text}\t${regions}` : text} />
      )}
      {location.protocol === "file:" && (
        <p class="hint">
          This page was opened from disk, so the link works only on this machine. Send the text, or put the page on any
          web host.
        </p>
      )}
    </Dialog>
  );
}
