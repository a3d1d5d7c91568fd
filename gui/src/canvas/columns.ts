// Where the tasks stand, from left to right.

export const RADIUS = 10;
const INDENT = 8;
const MARGIN = 10;
const PITCH = { least: 23, most: 76 };

export class Columns {
  /** The captions have the room up to here. */
  readonly gutter: number;
  readonly pitch: number;
  /** At least that of the view. */
  readonly width: number;
  private readonly depth: number;

  constructor(
    readonly count: number,
    viewWidth: number,
    depth: number,
  ) {
    this.depth = Math.min(depth, 8);
    const spare = viewWidth - this.leftOf(depth) - this.rightOf(depth) - count * PITCH.least;
    const captions = Math.min(Math.max(spare, viewWidth < 480 ? 104 : 128), viewWidth * 0.34, 230);
    this.gutter = Math.round(this.leftOf(depth) + captions);
    const room = viewWidth - this.gutter - this.rightOf(depth);
    this.pitch = Math.min(Math.max(Math.floor(room / count), PITCH.least), PITCH.most);
    this.width = Math.max(viewWidth, this.gutter + count * this.pitch + this.rightOf(depth));
  }

  /** The margins of the rows and the frame at this depth. */
  leftOf(depth: number): number {
    return MARGIN + Math.max(Math.min(depth, this.depth) - 1, 0) * INDENT;
  }

  rightOf(depth: number): number {
    return MARGIN + (Math.max(Math.min(depth, this.depth) - 1, 0) * INDENT) / 2;
  }

  xOf(task: number): number {
    return this.gutter + Math.floor((task + 0.5) * this.pitch) + 0.5;
  }

  nearest(x: number): number {
    return Math.min(Math.max(Math.floor((x - this.gutter) / this.pitch), 0), this.count - 1);
  }

  taskAt(x: number): number | undefined {
    const task = this.nearest(x);
    return Math.abs(x - this.xOf(task)) <= RADIUS + 6 ? task : undefined;
  }

  between(left: number, right: number): number[] {
    const [first, last] = [this.nearest(left), this.nearest(right)];
    return Array.from({ length: last - first + 1 }, (_, nth) => first + nth).filter(
      (task) => left <= this.xOf(task) + RADIUS && this.xOf(task) - RADIUS <= right,
    );
  }
}
