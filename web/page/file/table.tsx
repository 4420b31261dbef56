import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fault, Measure, Puzzle, Row, Value } from "../../package/types.js";
import { faultOf, Helper } from "../engine.js";
import { Button, Notice, Select } from "../parts/controls.js";
import { message } from "../parts/reading.js";
import { tab } from "../place.js";
import { focusSelected } from "../puzzle/cells.js";
import { load } from "../puzzle/state.js";
import { capitalised, number, title } from "../words.js";
import type { Filter, Found, Query, Results } from "./results.js";
import type { Run } from "./state.js";

const FIRST: Query = { filters: {}, descending: false, from: 0, count: 25 };

const helper = new Helper();

interface Page {
  query: Query;
  total: number;
  found: Found[];
  /** By the record's number. They come from the file, and so later than the rest. */
  rows?: Map<number, Row>;
  fault?: Fault;
}

function usePage({ results, file, options }: Run, query: Query): Page | undefined {
  const [page, setPage] = useState<Page>();
  useEffect(() => {
    const stale = new AbortController();
    const fetchPage = async (): Promise<void> => {
      const { total, found } = await results.find(query, stale.signal);
      setPage({ query, total, found });
      const numbers = found.map(({ number }) => number).sort((left, right) => left - right);
      const uncounted = results.measures.flatMap(({ name, isCounted }) => (isCounted ? [] : name));
      const rows = await helper.call("rows", [file, options, numbers, uncounted]);
      setPage({ query, total, found, rows: new Map(rows.map((row, index) => [numbers[index], row])) });
    };
    fetchPage().catch((error: unknown) => {
      if (!stale.signal.aborted) setPage((page) => page && { ...page, fault: faultOf(error) });
    });
    return () => {
      stale.abort();
      helper.interrupt();
    };
  }, [results, query]);
  return page;
}

const isNumeric = ({ kind }: Measure): boolean => kind === "integer" || kind === "number";

interface FilterProps {
  measure: Measure;
  results: Results;
  filter?: Filter;
  onChange: (filter: Filter) => void;
}

function FilterField({ measure, results, filter = {}, onChange }: FilterProps): VNode {
  const [name, values] = [title(measure.name), results.values(measure.name)];
  if (!isNumeric(measure)) {
    const options = [["", "All"] as const, ...values.map((value) => [String(value), String(value)] as const)];
    return (
      <Select label={name} value={filter.is ?? ""} options={options} onChange={(is) => onChange(is ? { is } : {})} />
    );
  }
  const bound = (end: "min" | "max", label: string, usual: Value = ""): VNode => (
    <input
      type="number"
      step={measure.kind === "number" ? 0.1 : 1}
      aria-label={`${name}, ${label}`}
      placeholder={String(usual)}
      onInput={({ currentTarget: input }) =>
        onChange({ ...filter, [end]: input.value ? input.valueAsNumber : undefined })
      }
    />
  );
  return (
    <div class="field">
      {name}
      <div class="range">
        {bound("min", "at least", values.at(0))} to {bound("max", "at most", values.at(-1))}
      </div>
    </div>
  );
}

function openInEditor(puzzle: Puzzle): void {
  load(puzzle);
  tab.value = "puzzle";
  scrollTo(0, 0);
  requestAnimationFrame(focusSelected);
}

function Shown({ measure, value }: { measure: Measure; value?: Value }): VNode {
  if (value === null || value === undefined) return <td />;
  if (typeof value === "number") return <td class="number">{value.toFixed(measure.kind === "number" ? 1 : 0)}</td>;
  if (!measure.isCounted) return <td>{<code>{value}</code>}</td>;
  const hasColour = measure.name === "status" || measure.name === "grade";
  return <td>{hasColour ? <span class={`tag ${value}`}>{value}</span> : String(value)}</td>;
}

function Record({ found, row, measures }: { found: Found; row?: Row; measures: Measure[] }): VNode {
  const puzzle = row?.puzzle;
  const reason = row?.fault ? message({ ...row.fault, line: null }) : puzzle?.clash && `${capitalised(puzzle.clash)}.`;
  const record = (
    <tr class={puzzle ? "opens" : ""} onClick={() => puzzle && openInEditor(puzzle)}>
      <td class="number">{number(found.line)}</td>
      {measures.map((measure) => (
        <Shown measure={measure} value={(measure.isCounted ? found : row)?.values[measure.name]} />
      ))}
      <td class="text">
        {puzzle ? (
          <button title="Open in the editor">
            <span class="unseen">{`Open line ${found.line} in the editor: `}</span>
            <code>{row.text}</code>
          </button>
        ) : (
          <code>{row?.text ?? "…"}</code>
        )}
      </td>
    </tr>
  );
  // In a row of its own, the reason shows on a phone without scrolling.
  return (
    <>
      {record}
      {reason && (
        <tr class="reason">
          <td colSpan={measures.length + 2}>
            <p>{reason}</p>
          </td>
        </tr>
      )}
    </>
  );
}

function Pager({ page: { query, total }, onGo }: { page: Page; onGo: (from: number) => void }): VNode {
  const { from, count } = query;
  const last = Math.max(0, Math.ceil(total / count) - 1) * count;
  const moves = [
    ["First page", ChevronsLeft, 0],
    ["Previous page", ChevronLeft, Math.max(0, from - count)],
    ["Next page", ChevronRight, Math.min(from + count, last)],
    ["Last page", ChevronsRight, last],
  ] as const;
  return (
    <div class="toolbar pager">
      <p class="hint" role="status">
        {total
          ? `${number(from + 1)}–${number(Math.min(from + count, total))} of ${number(total)}`
          : "No record matches."}
      </p>
      <span class="gap" />
      {moves.map(([label, icon, to]) => (
        <Button look="quiet icon" icon={icon} disabled={to === from} onClick={() => onGo(to)}>
          {label}
        </Button>
      ))}
    </div>
  );
}

export function Table({ run }: { run: Run }): VNode {
  const [query, setQuery] = useState(FIRST);
  const page = usePage(run, query);
  const { measures } = run.results;
  const ask = (changes: Partial<Query>): void => setQuery({ ...query, from: 0, ...changes });
  const sortable = (label: string, sortBy: string | undefined, look: string): VNode => {
    const direction = query.sortBy !== sortBy ? undefined : query.descending ? "descending" : "ascending";
    return (
      <th class={look} aria-sort={direction}>
        <button onClick={() => ask({ sortBy, descending: direction === "ascending" })}>
          {label}
          {direction === "descending" ? <ArrowDown /> : <ArrowUp />}
        </button>
      </th>
    );
  };
  const heading = (measure: Measure): VNode => {
    if (!measure.isCounted) return <th>{title(measure.name)}</th>;
    return sortable(title(measure.name), measure.name, isNumeric(measure) ? "number" : "");
  };
  const filter = (measure: Measure): VNode => (
    <FilterField
      measure={measure}
      results={run.results}
      filter={query.filters[measure.name]}
      onChange={(filter) => ask({ filters: { ...query.filters, [measure.name]: filter } })}
    />
  );
  return (
    <section class="card records" aria-label="Records" data-settled={page?.query === query && Boolean(page.rows)}>
      <div class="filters" role="group" aria-label="Filters">
        {measures.filter(({ isCounted }) => isCounted).map(filter)}
      </div>
      {page?.fault && <Notice look="bad">{message(page.fault)}</Notice>}
      <div class="scroller">
        <table>
          <thead>
            <tr>
              {sortable("Line", undefined, "number")}
              {measures.map(heading)}
              <th class="text">Puzzle</th>
            </tr>
          </thead>
          <tbody>
            {page?.found.map((found) => (
              <Record key={found.number} found={found} row={page.rows?.get(found.number)} measures={measures} />
            ))}
          </tbody>
        </table>
      </div>
      {page && <Pager page={page} onGo={(from) => ask({ from })} />}
    </section>
  );
}
