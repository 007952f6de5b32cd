// What the multiplication algorithms need from a curve. They never see a coordinate, so every curve shares them.
// A `Point` is a running sum, in whichever coordinates add fastest. An `Entry` is a point prepared for a table.

/** Enough to add up table entries. For a secret scalar, each operation must take the same steps on every input. */
export interface Accumulator<Point, Entry> {
  readonly identity: Point;
  /** 2^times · point, for times ≥ 1. */
  double(point: Point, times: number): Point;
  addEntry(point: Point, entry: Entry): Point;
  negateEntry(entry: Entry): Entry;
}

/** Enough to build tables too. */
export interface Group<Point, Entry> extends Accumulator<Point, Entry> {
  add(a: Point, b: Point): Point;
  /** Prepares many points at once, so that they can share one inversion. */
  toEntriesVartime(points: readonly Point[]): Entry[];
}

/**
 * For each public point P, the table row that serves odd digits below 2 · length:
 *
 *   row[i] = (2i + 1) · P
 */
export function oddMultiplesVartime<Point, Entry>(
  group: Group<Point, Entry>,
  points: readonly Point[],
  length: number,
): Entry[][] {
  const multiples: Point[] = [];
  for (const point of points) {
    const step = group.double(point, 1);
    multiples.push(point);
    for (let i = 1; i < length; i++) multiples.push(group.add(multiples[multiples.length - 1], step));
  }
  const entries = group.toEntriesVartime(multiples);
  return points.map((_, i) => entries.slice(i * length, (i + 1) * length));
}
