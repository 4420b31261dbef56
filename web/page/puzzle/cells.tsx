import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { selected } from "./state.js";

export interface CellLook {
  text: string;
  /** What a screen reader says after the cell's place. */
  label: string;
  classes: string;
  hue?: number;
}

interface Props {
  side: number;
  label: string;
  /** The `viewBox` of the picture, which may have clues around the cells and a legend below them. */
  view?: number[];
  look: (cell: number) => CellLook;
  /** Hears the keys that move nothing, and says whether it took the key. */
  onKey: (key: string) => boolean;
  /** Hears each cell that a pressed pointer touches. */
  onTouch?: (cell: number) => void;
  children?: ComponentChildren;
}

function moved(cell: number, side: number, key: string): number | undefined {
  const [row, column] = [Math.floor(cell / side), cell % side];
  const at = (row: number, column: number): number => ((row + side) % side) * side + ((column + side) % side);
  return {
    ArrowLeft: at(row, column - 1),
    ArrowRight: at(row, column + 1),
    ArrowUp: at(row - 1, column),
    ArrowDown: at(row + 1, column),
    Home: at(row, 0),
    End: at(row, side - 1),
    PageUp: at(0, column),
    PageDown: at(side - 1, column),
    Enter: at(row + 1, 0),
  }[key];
}

export function focusSelected(): void {
  document.querySelector<HTMLElement>(`[data-cell="${selected.value}"]`)?.focus();
}

/** A square of cells, one of which is selected. It is one stop for the Tab key. */
export function Cells({
  side,
  label,
  view: [left, , width, height] = [0, 0, 1, 1],
  look,
  onKey,
  onTouch,
  children,
}: Props): VNode {
  const isPressed = useRef(false);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const to = moved(selected.value, side, event.key);
    if (to !== undefined) selected.value = to;
    else if (!onKey(event.key)) return;
    event.preventDefault();
    focusSelected();
  };
  const touch = (event: PointerEvent): void => {
    isPressed.current = event.type === "pointerdown" || (isPressed.current && event.buttons === 1);
    const cell = (document.elementFromPoint(event.clientX, event.clientY) as HTMLElement | null)?.dataset.cell;
    if (isPressed.current && cell !== undefined) onTouch?.(Number(cell));
  };
  const cell = (row: number, column: number): VNode => {
    const index = row * side + column;
    const { text, label, classes, hue } = look(index);
    return (
      <div
        role="gridcell"
        class={classes}
        style={hue === undefined ? undefined : { "--hue": hue }}
        data-cell={index}
        tabIndex={index === selected.value ? 0 : -1}
        aria-selected={index === selected.value}
        aria-label={`Row ${row + 1}, column ${column + 1}: ${label}`}
        onFocus={() => (selected.value = index)}
      >
        <span>{text}</span>
      </div>
    );
  };
  const places = [...Array(side).keys()];
  return (
    <div class="board-frame">
      <div class="board" style={{ "--side": side, "--margin": -left / width, aspectRatio: width / height }}>
        <div
          role="grid"
          aria-label={label}
          aria-describedby="keys"
          onKeyDown={onKeyDown}
          onPointerDown={onTouch && touch}
          onPointerMove={onTouch && touch}
        >
          {places.map((row) => (
            <div role="row">{places.map((column) => cell(row, column))}</div>
          ))}
        </div>
        {children}
      </div>
    </div>
  );
}
