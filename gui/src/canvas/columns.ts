// Where the tasks stand, from left to right.

export const RADIUS = 10;
const INDENT = 8;
const MARGIN = 10;
/** Tasks are squeezed only if that saves scrolling. */
const PITCH = { squeezed: 17, usual: 24, most: 76 };
const PADDING = 4;

export class Columns {
  /** The captions have the room up to here. */
  readonly gutter: number;
  readonly pitch: number;
  readonly radius: number;
  /** At least that of the view. */
  readonly width: number;
  private readonly depth: number;

  constructor(
    readonly count: number,
    viewWidth: number,
    depth: number,
  ) {
    this.depth = Math.min(depth, 8);
    const [left, right] = [this.leftOf(depth), this.rightOf(depth) + PADDING];
    const spare = viewWidth - left - right - count * PITCH.usual;
    this.gutter = Math.round(left + Math.max(Math.min(spare, viewWidth * 0.34, 230), viewWidth < 480 ? 104 : 136));
    const fitting = Math.floor((viewWidth - this.gutter - right) / count);
    this.pitch = fitting < PITCH.squeezed ? PITCH.usual : Math.min(fitting, PITCH.most);
    this.radius = Math.min(RADIUS, this.pitch / 2 - 1);
    this.width = Math.max(viewWidth, this.gutter + count * this.pitch + right);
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
