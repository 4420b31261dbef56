import { Check } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { faultOf, library } from "../engine.js";
import { Button } from "../parts/controls.js";
import { message } from "../parts/reading.js";
import { keysInRow } from "./board.js";
import { type CellLook, Cells, focusSelected } from "./cells.js";
import { change, mode, puzzle, REGION_LABELS, selected } from "./state.js";

/** The hues are evenly spread, and neighbours in hue differ in lightness. */
const hue = (region: number, side: number): number => 260 + (360 * region) / side;
const painted = (region: number): string => (region % 2 === 1 ? "painted odd" : "painted");

function flawOf(regions: string): string | undefined {
  try {
    library.read({ ...puzzle.value, box: null, regions });
  } catch (error) {
    return message(faultOf(error));
  }
}

/** Paints a region map. The map is a draft, since it is seldom valid halfway through. */
export function RegionEditor(): VNode {
  const { side, regionOf } = puzzle.value;
  const [draft, setDraft] = useState(regionOf);
  const [brush, setBrush] = useState(0);
  useEffect(focusSelected, []);
  const labels = [...REGION_LABELS.slice(0, side)];
  const regions = draft.map((region) => labels[region]).join("");
  const flaw = flawOf(regions);
  const paint = (cell: number, region: number): void => setDraft((draft) => draft.with(cell, region));
  const onKey = (key: string): boolean => {
    const region = key === " " ? brush : labels.indexOf(key.toUpperCase());
    if (region < 0) return false;
    paint(selected.value, region);
    setBrush(region);
    selected.value = Math.min(selected.value + 1, draft.length - 1);
    return true;
  };
  const look = (cell: number): CellLook => {
    const left = cell % side > 0 && draft[cell - 1] !== draft[cell] ? "edge-left" : "";
    const top = cell >= side && draft[cell - side] !== draft[cell] ? "edge-top" : "";
    const text = labels[draft[cell]];
    return {
      text,
      label: `region ${text}`,
      classes: `${painted(draft[cell])} ${left} ${top}`,
      hue: hue(draft[cell], side),
    };
  };
  return (
    <div class="workbench painting">
      <div class="editor">
        <Cells side={side} label="The regions" look={look} onKey={onKey} onTouch={(cell) => paint(cell, brush)} />
        <div class="keypad" role="group" aria-label="Region to paint" style={{ "--keys": keysInRow(side) }}>
          {labels.map((label, region) => (
            <button
              class={painted(region)}
              style={{ "--hue": hue(region, side) }}
              aria-pressed={region === brush}
              onClick={() => setBrush(region)}
            >
              {label}
              <small>{draft.filter((other) => other === region).length}</small>
            </button>
          ))}
        </div>
      </div>
      <section class="card">
        <h2>Draw the regions</h2>
        <p id="keys" class="hint">
          Choose a letter and drag over the cells, or type each cell’s letter. Each region must be one piece of {side}{" "}
          cells.
        </p>
        <p class={`notice ${flaw ? "warn" : "good"}`} role="status">
          {flaw ?? "These regions fit."}
        </p>
        <div class="row">
          <Button look="primary" icon={Check} disabled={Boolean(flaw)} onClick={() => change({ box: null, regions })}>
            Use these regions
          </Button>
          <Button onClick={() => (mode.value = "edit")}>Cancel</Button>
        </div>
      </section>
    </div>
  );
}
