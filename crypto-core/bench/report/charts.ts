// Two kinds of chart, as inline SVG. Each has one colour for each engine, given by the page's classes.

import { ENGINES } from '../harness/engines.ts';
import { figure, interval } from '../harness/print.ts';
import type { Estimate } from '../harness/statistics.ts';

/** A place on a chart, with a value for each engine. */
export interface Datum {
  readonly label: string;
  readonly values: readonly (Estimate | undefined)[];
  readonly mark?: number;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function shape(name: string, attributes: Record<string, string | number>, content: string = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => `${key}="${typeof value === 'number' ? value.toFixed(1) : escapeHtml(value)}"`,
  );
  return `<${name} ${pairs.join(' ')}>${content}</${name}>`;
}

function text(x: number, y: number, anchor: 'start' | 'middle' | 'end', content: string): string {
  return shape('text', { x, y, 'text-anchor': anchor }, escapeHtml(content));
}

function frame(title: string, width: number, height: number, shapes: readonly string[]): string {
  const svg = shape('svg', { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': title }, shapes.join(''));
  return `<figure style="width:${width}px"><figcaption>${escapeHtml(title)}</figcaption>${svg}</figure>`;
}

interface Axis {
  readonly ticks: readonly number[];
  at(value: number): number;
}

/** Maps values to pixels from `start` to `end`, with round ticks that span the medians and marks. */
function axis(data: readonly Datum[], start: number, end: number, logarithmic: boolean): Axis {
  const all = data.flatMap(({ values, mark }) => [...values.flatMap((value) => value?.[0] ?? []), mark ?? []].flat());
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const rounds = Array.from({ length: 30 }, (_, i) => [1, 2, 5][i % 3] * 10 ** (Math.floor(i / 3) - 3));
  const step = rounds.find((round) => 5 * round >= most) ?? most;
  const span = rounds.filter((_, i) => rounds[i + 1] > least && rounds[i - 1] <= most);
  const ticks = logarithmic ? span : Array.from({ length: Math.floor(most / step) + 2 }, (_, i) => i * step);
  const scale = logarithmic ? Math.log : Number;
  const [from, to] = [scale(ticks[0]), scale(ticks[ticks.length - 1])];
  return {
    ticks: ticks.map((tick) => Number(tick.toPrecision(3))),
    at: (value: number): number =>
      start + (end - start) * Math.min(1, Math.max(0, (scale(value) - from) / (to - from))),
  };
}

/** A row of bars for each datum, with whiskers for the intervals and a stroke for the mark. */
export function barChart(title: string, data: readonly Datum[], logarithmic: boolean = false): string {
  const [width, left, top, rowHeight] = [960, 270, 22, 44];
  const height = top + data.length * rowHeight;
  const { ticks, at } = axis(data, left, width - 60, logarithmic);
  const shapes = ticks.flatMap((tick) => [
    shape('line', { class: 'grid', x1: at(tick), x2: at(tick), y1: top - 4, y2: height }),
    text(at(tick), 12, 'middle', tick.toLocaleString('en')),
  ]);
  data.forEach(({ label, values, mark }, row) => {
    const y = top + row * rowHeight;
    shapes.push(text(left - 10, y + 22, 'end', label));
    values.forEach((value, engine) => {
      if (!value) return;
      const [median, low, high] = value.map(at);
      const middle = y + 6 + 12 * engine;
      const bar = { class: ENGINES[engine], x: left, y: middle - 5, width: median - left, height: 10 };
      shapes.push(
        shape('rect', bar, `<title>${interval(value)}</title>`),
        shape('line', { class: 'whisker', x1: low, x2: high, y1: middle, y2: middle }),
        text(width, middle + 4, 'end', figure(value[0])),
      );
    });
    if (mark) shapes.push(shape('line', { class: 'mark', x1: at(mark), x2: at(mark), y1: y - 1, y2: y + 37 }));
  });
  return frame(title, width, height, shapes);
}

/** A line for each engine through evenly spaced data. The first datum's mark is drawn across. */
export function lineChart(title: string, data: readonly Datum[], logarithmic: boolean = false): string {
  const [width, height, left, bottom] = [304, 190, 44, 168];
  const { ticks, at } = axis(data, bottom, 8, logarithmic);
  const x = (i: number): number => left + ((i + 0.5) * (width - left)) / data.length;
  const across = (kind: string, value: number): string =>
    shape('line', { class: kind, x1: left, x2: width, y1: at(value), y2: at(value) });
  const shapes = ticks.flatMap((tick) => [
    across('grid', tick),
    text(left - 6, at(tick) + 4, 'end', tick.toLocaleString('en')),
  ]);
  if (data[0].mark) shapes.push(across('mark', data[0].mark));
  // As many labels as fit, counted from the last.
  const every = Math.ceil((data.length * 7 * Math.max(...data.map(({ label }) => label.length + 1))) / (width - left));
  data.forEach(({ label }, i) => {
    if ((data.length - 1 - i) % every === 0) shapes.push(text(x(i), height - 4, 'middle', label));
  });
  ENGINES.forEach((name, engine) => {
    const dots = data.flatMap(({ label, values: { [engine]: value } }, i) =>
      value ? [{ cx: x(i), cy: at(value[0]), tip: escapeHtml(`${label}: ${interval(value)}`) }] : [],
    );
    shapes.push(shape('polyline', { class: name, points: dots.map(({ cx, cy }) => `${cx},${cy}`).join(' ') }));
    for (const { tip, ...centre } of dots) {
      shapes.push(shape('circle', { class: name, ...centre, r: 3.5 }, `<title>${tip}</title>`));
    }
  });
  return frame(title, width, height, shapes);
}
