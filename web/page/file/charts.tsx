import { barX, plot, type PlotOptions, rectY, ruleY, text } from "@observablehq/plot";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Measure } from "../../package/types.js";
import { briefNumber, counted, number, title } from "../words.js";
import type { Results } from "./results.js";

interface Bar {
  value: string | number | boolean;
  count: number;
}

const STYLE = { fontFamily: "inherit", fontSize: "13px", overflow: "visible" };
const [HEIGHT, LETTER_WIDTH] = [170, 7.5];
/** A measure with no more words than this shows those that no record has, too. */
const FEW_WORDS = 5;
/** Whole numbers beyond this, such as counts of solutions, are too far apart for one scale. */
const LONGEST_SCALE = 1000;
const MOST_BARS = 7;

function ofWords(bars: Bar[]): PlotOptions {
  const y = ({ value }: Bar): string => String(value);
  const label = ({ count }: Bar): string => number(count);
  const widest = (word: (bar: Bar) => string): number =>
    LETTER_WIDTH * Math.max(...bars.map((bar) => word(bar).length));
  const fill = (bar: Bar): string => `var(--${y(bar).replace(/\W/g, "-")}, var(--accent))`;
  return {
    height: Math.max(HEIGHT, 24 * bars.length),
    marginLeft: widest(y) + 10,
    marginRight: widest(label) + 12,
    x: { axis: null, domain: [0, Math.max(1, ...bars.map(({ count }) => count))] },
    y: { domain: bars.map(y), label: null, tickSize: 0, padding: 0.35 },
    color: { type: "identity" },
    marks: [
      // A sliver shows for one record among millions.
      barX(
        bars.filter(({ count }) => count > 0),
        { x: "count", y, fill, rx: 3, insetRight: -2 },
      ),
      text(bars, { x: "count", y, text: label, textAnchor: "start", dx: 8, fill: "var(--ink)" }),
    ],
  };
}

function ofNumbers(bars: Bar[], step: number): PlotOptions {
  const [least, most] = [Number(bars[0].value), Number(bars[bars.length - 1].value)];
  const whole = (value: number): string =>
    value >= 0 && (Number.isInteger(value / step) || step < 1) ? String(value) : "";
  return {
    height: HEIGHT,
    marginTop: 8,
    marginRight: 8,
    marginBottom: 22,
    x: { domain: [least - 2 * step, most + 2 * step], label: null, ticks: 6, tickSize: 0, tickFormat: whole },
    y: { label: null, grid: true, ticks: 4, tickSize: 0, tickFormat: (it: number) => (it % 1 ? "" : briefNumber(it)) },
    marks: [
      rectY(bars, {
        x1: ({ value }: Bar) => Number(value) - 0.42 * step,
        x2: ({ value }: Bar) => Number(value) + 0.42 * step,
        y: "count",
        insetTop: -1,
        fill: "var(--accent)",
        title: ({ value, count }: Bar) => `${value}: ${counted(count, "record")}`,
      }),
      ruleY([0], { stroke: "var(--line)" }),
    ],
  };
}

/** `records` is there so that the chart is drawn again as the results grow. */
export function Chart({ measure, results, records }: { measure: Measure; results: Results; records: number }): VNode {
  const [frame, [width, setWidth]] = [useRef<HTMLDivElement>(null), useState(0)];
  const { name, kind, words, help } = measure;
  const taken = results.values(name);
  const values = words.length > 0 && words.length <= FEW_WORDS ? words.filter((word) => word !== "undecided") : taken;
  const bars = values.map((value) => ({ value, count: results.count(name, value) }));
  const isOnScale = kind === "number" || (kind === "integer" && Number(taken.at(-1)) <= LONGEST_SCALE);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0 || taken.length === 0) return frame.current?.replaceChildren();
    const commonest = new Set(bars.toSorted((left, right) => right.count - left.count).slice(0, MOST_BARS));
    const options = isOnScale
      ? ofNumbers(bars, kind === "number" ? 0.1 : 1)
      : ofWords(bars.filter((bar) => commonest.has(bar)));
    const chart = plot({ width, style: STYLE, ...options });
    chart.ariaHidden = "true";
    frame.current?.replaceChildren(chart);
  }, [width, results, records]);
  const summary = bars
    .slice(0, 100)
    .map(({ value, count }) => `${value}: ${number(count)}`)
    .join(", ");
  return (
    <section class="card chart">
      <h3 title={help}>{title(name)}</h3>
      <div ref={frame} role="img" aria-label={`Records by ${name}. ${summary}`} />
      {!isOnScale && bars.length > MOST_BARS && <p class="hint">The commonest of {number(bars.length)} values.</p>}
      {taken.length === 0 && <p class="hint">No record has a value.</p>}
    </section>
  );
}
