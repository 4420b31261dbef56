import { Check, Plus } from "lucide-preact";
import type { VNode } from "preact";
import type { Puzzle, RuleName } from "../../package/types.js";

const LABELS: Record<RuleName, string> = {
  diagonal: "Diagonal",
  windoku: "Windoku",
  disjoint: "Disjoint groups",
  antiknight: "Anti-knight",
  antiking: "Anti-king",
  nonconsecutive: "Nonconsecutive",
};

/** The library refuses a name that it does not know. */
export const ruleNames = (list = ""): RuleName[] => list.split(",").filter(Boolean) as RuleName[];

export const hasRules = ({ rules, described }: Puzzle): boolean => rules.length + described.length > 0;

export function RuleSwitches({ rules, onChange }: { rules: RuleName[]; onChange: (rules: RuleName[]) => void }): VNode {
  const names = Object.keys(LABELS) as RuleName[];
  const toggle = (name: RuleName): void => onChange(names.filter((it) => rules.includes(it) !== (it === name)));
  return (
    <div class="switches" role="group" aria-label="Further rules">
      {names.map((name) => (
        <button type="button" aria-pressed={rules.includes(name)} onClick={() => toggle(name)}>
          {rules.includes(name) ? <Check /> : <Plus />}
          {LABELS[name]}
        </button>
      ))}
    </div>
  );
}
