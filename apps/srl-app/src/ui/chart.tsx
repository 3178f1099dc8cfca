import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { language } from "../shell/language.js";
import { dark, hueAt, token } from "../shell/theme.js";

export interface Props {
  readonly title: string;
  readonly axis: string;
  readonly x: readonly number[];
  /** Words for the points of `x`, in place of its numbers. */
  readonly ticks?: readonly string[];
  readonly series: readonly { readonly name: string; readonly values: readonly number[] }[];
}

const HEIGHT = 200;

function optionsOf({ axis, ticks, series }: Props, width: number): uPlot.Options {
  const { format } = new Intl.NumberFormat(language.value, { maximumSignificantDigits: 4 });
  const line = { stroke: token("rule"), width: 1 };
  const look = { stroke: token("quiet"), font: `11px ${token("sans")}`, grid: line, ticks: { show: false } };
  const xText = (value: number): string => (ticks ? (ticks[value] ?? "") : format(value));
  return {
    width,
    height: HEIGHT,
    scales: { x: { time: false } },
    cursor: { drag: { x: false }, y: false },
    legend: { show: false },
    axes: [
      {
        ...look,
        grid: { show: false },
        size: 24,
        label: axis,
        labelFont: look.font,
        labelSize: 16,
        incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 1e4, 1e5, 1e6],
        values: (_, splits) => splits.map(xText),
      },
      { ...look, size: 54, values: (_, splits) => splits.map(format) },
    ],
    series: [{}, ...series.map((_, at) => ({ stroke: hueAt(at), width: 2, points: { size: 5, fill: hueAt(at) } }))],
  };
}

/** Lines over a shared axis. New points are added to the drawing that is there. */
export function Chart(props: Props): VNode {
  const { title, axis, x, series } = props;
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const data = [x, ...series.map(({ values }) => values)] as uPlot.AlignedData;
  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const drawn = new uPlot(optionsOf(props, element.clientWidth), data, element);
    const observer = new ResizeObserver(() => drawn.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    plot.current = drawn;
    return () => {
      observer.disconnect();
      drawn.destroy();
    };
  }, [dark.value, axis, series.length]);
  useEffect(() => plot.current?.setData(data), [x, series]);
  return (
    <figure class="chart">
      <figcaption>{title}</figcaption>
      <div ref={host} role="img" aria-label={title} />
      <ul class="legend">
        {series.map(({ name, values }, at) => (
          <li key={name} style={{ "--hue": hueAt(at) }}>
            {name} <b>{values.at(-1)?.toLocaleString(language.value, { maximumSignificantDigits: 3 })}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}
