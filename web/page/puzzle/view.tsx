import { ClipboardPaste, Eraser, Printer, Redo2, Share2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { library } from "../engine.js";
import { Button, Spinner } from "../parts/controls.js";
import { tab } from "../place.js";
import { capitalised, contents } from "../words.js";
import { analysis } from "./analysis.js";
import { Board, Keypad } from "./board.js";
import { focusSelected } from "./cells.js";
import { isSharing, paste, PasteDialog, pasting, ShareDialog } from "./dialogs.js";
import { RegionEditor } from "./regions.js";
import { GridSetup, NewPuzzle } from "./setup.js";
import { clear, future, isReading, mode, past, puzzle, redo, showsSolution, stopReading, undo } from "./state.js";
import { Steps } from "./steps.js";
import { Verdict } from "./verdict.js";

const isEditing = (): boolean => tab.value === "puzzle" && mode.value === "edit" && !pasting.value && !isSharing.value;

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (!text || !isEditing()) return;
  event.preventDefault();
  void paste(text);
});

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape" && tab.value === "puzzle") mode.value = "edit";
  if (!isEditing() || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "z" && !event.shiftKey) undo();
  else redo();
});

function Toolbar(): VNode {
  const startAfresh = (): void => {
    clear();
    focusSelected();
  };
  return (
    <div class="toolbar">
      <Button look="quiet icon" icon={Undo2} disabled={past.value.length === 0} onClick={undo}>
        Undo
      </Button>
      <Button look="quiet icon" icon={Redo2} disabled={future.value.length === 0} onClick={redo}>
        Redo
      </Button>
      <Button look="quiet" icon={Eraser} onClick={startAfresh}>
        Clear
      </Button>
      <Button look="quiet" icon={ClipboardPaste} onClick={() => (pasting.value = { text: "" })}>
        Paste
      </Button>
      <span class="gap" />
      <Button look="quiet brief" icon={Share2} onClick={() => (isSharing.value = true)}>
        Share
      </Button>
      <Button look="quiet brief" icon={Printer} onClick={() => print()}>
        Print
      </Button>
    </div>
  );
}

/** All that is printed. */
function Sheet(): VNode {
  const known = analysis.value?.puzzle === puzzle.value ? analysis.value : undefined;
  const { er, grade } = known?.rating ?? {};
  const picture = library.svg(puzzle.value, showsSolution.value ? known?.outcome?.first : null);
  const facts = [grade && capitalised(grade), er && `rated ${er.toFixed(1)}`, contents(puzzle.value)];
  return (
    <figure class="sheet">
      <div dangerouslySetInnerHTML={{ __html: picture }} />
      <figcaption>{facts.filter(Boolean).join(" · ")}</figcaption>
    </figure>
  );
}

function Reading(): VNode {
  return (
    <div class="card reading-card late">
      <p class="pending" role="status">
        <Spinner /> Reading the puzzle…
      </p>
      <Button onClick={stopReading}>Cancel</Button>
    </div>
  );
}

function Editor(): VNode {
  return (
    <div class="workbench">
      <div class="editor">
        <Toolbar />
        <Board />
        {puzzle.value.side > 16 && <p class="hint swipe">Swipe sideways to see the whole grid.</p>}
        <Keypad />
        <p id="keys" class="hint keys">
          Type to fill a cell and move on. <kbd>Space</kbd> leaves a blank, the arrows move, and <kbd>Ctrl</kbd>+
          <kbd>V</kbd> pastes a puzzle.
        </p>
      </div>
      <div class="sidebar">
        <Verdict />
        <NewPuzzle />
        <GridSetup />
      </div>
    </div>
  );
}

export function PuzzleView(): VNode {
  const lastMode = useRef(mode.value);
  useLayoutEffect(() => {
    if (lastMode.current !== "edit" && mode.value === "edit") focusSelected();
    lastMode.current = mode.value;
  }, [mode.value]);
  return (
    <>
      {mode.value === "edit" && <Editor />}
      {mode.value === "regions" && <RegionEditor />}
      {(mode.value === "hint" || mode.value === "steps") && <Steps hint={mode.value === "hint"} />}
      {pasting.value && <PasteDialog {...pasting.value} />}
      {isSharing.value && <ShareDialog />}
      {isReading.value && !pasting.value && <Reading />}
      <Sheet />
    </>
  );
}
