import type { Fault } from "./types.js";

/** What every call throws. */
export class LanedokuError extends Error {
  override readonly name = "LanedokuError";

  constructor(readonly fault: Fault) {
    super(describe(fault, optionName));
  }
}

/** A fault as one message. `spell` words a remedy's setting, or leaves the remedy out. */
export function describe(fault: Fault, spell: (setting: string, value: string | null) => string | undefined): string {
  const advice = fault.remedies.flatMap(({ setting, value, advice }) => {
    const spelt = spell(setting, value);
    return spelt === undefined ? [] : advice.replace("{}", () => spelt);
  });
  const place = fault.line ? `line ${fault.line}: ` : "";
  return `${place}${fault.reason}${advice.length > 0 ? "; " : ""}${advice.join(", or ")}`;
}

/** The option of `ReadOptions` behind each of the library's settings. */
export const OPTION_OF: Partial<Record<string, string>> = {
  layout: "layout",
  column: "column",
  shape: "box",
  regions: "regions",
  regions_column: "regionsColumn",
  symbols: "symbols",
  rules: "rules",
  mixed: "mixed",
};

function optionName(setting: string, value: string | null): string | undefined {
  return OPTION_OF[setting] && `the option ${OPTION_OF[setting]}${value === null ? "" : ` (${value})`}`;
}
