import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";

const HEIGHT = 130;

interface Props {
  readonly label: string;
  readonly values: readonly number[];
  /** The distance between two values along the horizontal axis. */
  readonly step: number;
  readonly format: (value: number) => string;
}

export function Plot({ label, values, step, format }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const colour = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(`--vscode-${name}`);
    const axis = {
      stroke: colour("foreground"),
      grid: { stroke: colour("panel-border"), width: 1 },
      ticks: { show: false },
    };
    const options: uPlot.Options = {
      width: box.current!.clientWidth,
      height: HEIGHT,
      legend: { show: false },
      cursor: { show: false },
      // Left to itself, a flat line at zero gets an axis up to 100.
      scales: { x: { time: false }, y: values.some(Boolean) ? {} : { range: [0, 1] } },
      axes: [
        { ...axis, size: 24 },
        { ...axis, size: 48, values: (_, ticks) => ticks.map(format) },
      ],
      series: [{}, { stroke: colour("charts-blue"), width: 2 }],
    };
    const plot = new uPlot(options, [values.map((_, at) => (at + 1) * step), [...values]], box.current!);
    const resizing = new ResizeObserver(() => plot.setSize({ width: box.current?.clientWidth ?? 0, height: HEIGHT }));
    resizing.observe(box.current!);
    return () => {
      resizing.disconnect();
      plot.destroy();
    };
  }, [String(values), step]);
  return (
    <div
      class="plot"
      ref={box}
      role="img"
      aria-label={`${label}, from ${format(values[0])} to ${format(values.at(-1)!)}`}
    />
  );
}
