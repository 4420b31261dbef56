import { ArrowLeft, Check } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Stepper } from "../../../crates/pictures/src/stepper.js";
import type { Candidate, Fault, Step } from "../../package/types.js";
import { faultOf, Helper, library } from "../engine.js";
import { Button, Notice, Spinner } from "../parts/controls.js";
import { message } from "../parts/reading.js";
import { cellName } from "../words.js";
import { enter, mode, puzzle, selected } from "./state.js";

const helper = new Helper();

/** Fills `root` with a stepper, and adds steps as they are worked out. It returns the last one. */
async function explainInto(root: HTMLElement, hint: boolean, signal: AbortSignal): Promise<Step | undefined> {
  root.innerHTML = `<div class="drawing">${library.svg(puzzle.value)}</div>`;
  const stepper = new Stepper(root, library.setting(puzzle.value), signal);
  root.querySelector<HTMLElement>("#forward")?.focus({ preventScroll: true });
  const fresh: Step[] = [];
  let [last, isFirst]: [Step | undefined, boolean] = [undefined, true];
  const flush = (): void => {
    if (signal.aborted || fresh.length === 0) return;
    stepper.add(fresh.splice(0));
    if (isFirst && hint) stepper.show(1);
    isFirst = false;
  };
  const onPart = (step: Step): void => {
    last = step;
    if (fresh.push(step) === 1) requestAnimationFrame(flush);
  };
  await helper.call("explain", [puzzle.value, hint], { onPart });
  flush();
  return last;
}

export function Steps({ hint }: { hint: boolean }): VNode {
  const root = useRef<HTMLDivElement>(null);
  const [end, setEnd] = useState<{ placed?: Candidate | null; fault?: Fault }>();
  useLayoutEffect(() => {
    const closing = new AbortController();
    scrollTo(0, 0);
    explainInto(root.current as HTMLElement, hint, closing.signal).then(
      (last) => setEnd({ placed: last?.placed }),
      (error: unknown) => setEnd({ fault: faultOf(error) }),
    );
    return () => {
      closing.abort();
      helper.interrupt();
    };
  }, []);
  const { names, side } = puzzle.value;
  const [cell, digit] = end?.placed ?? [];
  return (
    <section class="steps" data-settled={Boolean(end)}>
      <div class="toolbar">
        <Button look="quiet" icon={ArrowLeft} onClick={() => (mode.value = "edit")}>
          Editor
        </Button>
        <h2>{hint ? "A hint" : "Step by step"}</h2>
        <p class="hint pending" role="status">
          {!end && [<Spinner />, "Working…"]}
        </p>
        {cell !== undefined && digit !== undefined && (
          <Button look="primary" icon={Check} onClick={() => enter((selected.value = cell), digit)}>
            {`Put ${names[digit - 1]} in ${cellName(cell, side)}`}
          </Button>
        )}
      </div>
      {end?.fault && <Notice look="bad">{message(end.fault)}</Notice>}
      <div class="stepper" ref={root} />
    </section>
  );
}
