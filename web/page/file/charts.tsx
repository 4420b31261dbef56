import { scaleBand, scaleLinear } from "d3-scale";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Measure } from "../../package/types.js";
import { briefNumber, counted, number, title } from "../words.js";
import type { Results } from "./results.js";

interface Bar {
  value: string | number | boolean;
  count: number;
}

const [HEIGHT, LETTER_WIDTH] = [170, 7.5];
/** A measure with no more words than this shows those that no record has, too. */
const FEW_WORDS = 5;
/** Whole numbers beyond this, such as counts of solutions, are too far apart for one scale. */
const LONGEST_SCALE = 1000;
const MOST_BARS = 7;
/** In pixels, so that one record among millions shows. */
const SLIVER = 2;

const heightOf = (rows: Bar[]): number => Math.min(HEIGHT, 40 * rows.length);
const highest = (bars: Bar[]): number => Math.max(1, ...bars.map(({ count }) => count));

function Rows({ bars, width }: { bars: Bar[]; width: number }): VNode {
  const widest = (texts: string[]): number => LETTER_WIDTH * Math.max(...texts.map((text) => text.length));
  const names = bars.map(({ value }) => String(value));
  const [left, right] = [widest(names) + 10, widest(bars.map(({ count }) => number(count))) + 12];
  const x = scaleLinear([0, highest(bars)], [0, Math.max(SLIVER, width - left - right)]);
  const y = scaleBand(names, [0, heightOf(bars)]).padding(0.4);
  const row = ({ count }: Bar, index: number): VNode => {
    const [name, length, middle] = [names[index], count && Math.max(x(count), SLIVER), y.bandwidth() / 2];
    return (
      <g transform={`translate(${left} ${y(name)})`}>
        <text x={-8} y={middle} text-anchor="end">
          {name}
        </text>
        <rect width={length} height={y.bandwidth()} rx={3} fill={`var(--${name.replace(/\W/g, "-")}, var(--accent))`} />
        <text class="count" x={length + 8} y={middle}>
          {number(count)}
        </text>
      </g>
    );
  };
  return <>{bars.map(row)}</>;
}

function Columns({ bars, width, step }: { bars: Bar[]; width: number; step: number }): VNode {
  const [least, most] = [Number(bars[0].value), Number(bars[bars.length - 1].value)];
  const x = scaleLinear([least - 2 * step, most + 2 * step], [42, width - 8]);
  const y = scaleLinear([0, highest(bars)], [HEIGHT - 22, 8]);
  const breadth = Math.max(SLIVER, 0.84 * (x(step) - x(0)));
  const places = x.ticks(6).filter((value) => value >= 0 && value === Number(value.toFixed(step < 1 ? 1 : 0)));
  return (
    <>
      {y
        .ticks(4)
        .filter(Number.isInteger)
        .map((count) => (
          <>
            <path d={`M42 ${y(count)}H${width}`} />
            <text x={36} y={y(count)} text-anchor="end">
              {briefNumber(count)}
            </text>
          </>
        ))}
      {places.map((value) => (
        <text x={x(value)} y={HEIGHT - 8} text-anchor="middle">
          {value}
        </text>
      ))}
      {bars.map(({ value, count }) => {
        const height = Math.max(SLIVER, y(0) - y(count));
        return (
          <rect
            x={x(Number(value)) - breadth / 2}
            y={y(0) - height}
            width={breadth}
            height={height}
            fill="var(--accent)"
          >
            <title>{`${value}: ${counted(count, "record")}`}</title>
          </rect>
        );
      })}
    </>
  );
}

/** `records` is there so that the chart is drawn again as the results grow. */
export function Chart({ measure, results }: { measure: Measure; results: Results; records: number }): VNode {
  const { name, kind, words, help } = measure;
  const [frame, [width, setWidth]] = [useRef<HTMLDivElement>(null), useState(0)];
  const taken = results.values(name);
  const values = words.length > 0 && words.length <= FEW_WORDS ? words.filter((word) => word !== "undecided") : taken;
  const bars = values.map((value) => ({ value, count: results.count(name, value) }));
  const isOnScale = kind === "number" || (kind === "integer" && Number(taken.at(-1)) <= LONGEST_SCALE);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);
  const commonest = new Set(bars.toSorted((left, right) => right.count - left.count).slice(0, MOST_BARS));
  const summary = bars
    .slice(0, 100)
    .map(({ value, count }) => `${value}: ${number(count)}`)
    .join(", ");
  return (
    <section class="card chart">
      <h3 title={help}>{title(name)}</h3>
      <div ref={frame} role="img" aria-label={`Records by ${name}. ${summary}`}>
        {width > 0 && taken.length > 0 && (
          <svg width="100%" height={isOnScale ? HEIGHT : heightOf(bars)} aria-hidden="true">
            {isOnScale ? (
              <Columns bars={bars} width={width} step={kind === "number" ? 0.1 : 1} />
            ) : (
              <Rows bars={bars.filter((bar) => commonest.has(bar))} width={width} />
            )}
          </svg>
        )}
      </div>
      {!isOnScale && bars.length > MOST_BARS && <p class="hint">The commonest of {number(bars.length)} values.</p>}
      {taken.length === 0 && <p class="hint">No record has a value.</p>}
    </section>
  );
}
