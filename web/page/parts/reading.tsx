// What to say about a text where detection is not enough, and the faults that ask for it.

import type { VNode } from "preact";
import { describe, OPTION_OF } from "../../package/error.js";
import type { Fault, ReadOptions } from "../../package/types.js";
import { capitalised } from "../words.js";
import { Button } from "./controls.js";
import { ruleNames, RuleSwitches } from "./rules.js";

/** The options as they were typed. */
export type Reading = Partial<Record<string, string>>;

const FIELDS = [
  { option: "column", label: "Puzzle column", hint: "name or number" },
  { option: "box", label: "Box size", hint: "such as 2x3" },
  { option: "symbols", label: "Symbols", hint: "digits in order" },
  { option: "layout", label: "Layout", hint: "csv, grid, json…" },
  { option: "regions", label: "Region map", hint: "a label per cell" },
  { option: "regionsColumn", label: "Region column", hint: "name or number" },
];
const MIXED = "Mixed sizes";
const OTHER_LABELS: Reading = { mixed: MIXED, rules: "Further rules" };

const labelOf = (option = ""): string | undefined =>
  OTHER_LABELS[option] ?? FIELDS.find((field) => field.option === option)?.label;

export function readOptions({ box, mixed, rules, ...texts }: Reading): ReadOptions {
  const given = Object.entries(texts).filter(([, text]) => text?.trim());
  const [, rows = 0, columns = 0] = /^(\d{1,2})\s*[x×]\s*(\d{1,2})$/i.exec(box?.trim() ?? "") ?? [];
  return {
    ...Object.fromEntries(given),
    rules: ruleNames(rules),
    mixed: Boolean(mixed),
    box: box ? [Number(rows), Number(columns)] : null,
  };
}

export function message(fault: Fault): string {
  const spell = (setting: string, value: string | null): string | undefined => {
    const label = labelOf(OPTION_OF[setting]);
    return label && `the reading option “${label}${value === null ? "" : `: ${value}`}”`;
  };
  const text = describe(fault, spell).replace(/`([^`]*)`/g, "“$1”");
  return fault.kind === "internal" ? `Something went wrong in the page: ${text}.` : `${capitalised(text)}.`;
}

interface Props {
  reading: Reading;
  onChange: (reading: Reading) => void;
}

/** A button for each remedy that needs nothing more from the user. */
export function Remedies({ fault, reading, onChange }: Props & { fault: Fault }): VNode {
  const buttons = fault.remedies.map(({ setting, value }) => {
    const [option = "", label] = [OPTION_OF[setting], labelOf(OPTION_OF[setting])];
    if (!label || (value === null && option !== "mixed")) return null;
    const apply = (): void => onChange({ ...reading, [option]: value ?? "on" });
    return <Button onClick={apply}>{value === null ? `Allow ${label.toLowerCase()}` : `${label}: ${value}`}</Button>;
  });
  return <div class="row">{buttons}</div>;
}

export function ReadingRules({ reading, onChange }: Props): VNode {
  return (
    <RuleSwitches
      rules={ruleNames(reading.rules)}
      onChange={(rules) => onChange({ ...reading, rules: rules.join() })}
    />
  );
}

export function ReadingFields({ reading, onChange, many }: Props & { many?: boolean }): VNode {
  return (
    <details class="reading">
      <summary>Reading options</summary>
      <p class="hint">The layout, size and symbols are detected. Fill these in only if a message asks for one.</p>
      <div class="fields">
        {FIELDS.map(({ option, label, hint }) => (
          <label class="field">
            {label}
            <input
              type="text"
              spellcheck={false}
              autocapitalize="off"
              placeholder={hint}
              value={reading[option] ?? ""}
              onInput={(event) => onChange({ ...reading, [option]: event.currentTarget.value })}
            />
          </label>
        ))}
      </div>
      {many && (
        <label class="check">
          <input
            type="checkbox"
            checked={Boolean(reading.mixed)}
            onChange={(event) => onChange({ ...reading, mixed: event.currentTarget.checked ? "on" : "" })}
          />
          {MIXED}
        </label>
      )}
    </details>
  );
}
