// Makes the elements for the part of the drawing that is in view, and leaves alone those that have not changed.

import type { Arrow } from "../api/drawing";
import { html, svg, type Child } from "../dom";
import { isSame, keyOf, type Path } from "../edits/paths";
import { arrange, Cache } from "../inspector/reuse";
import { labelsOf } from "./labels";
import { bottomOf, itemsOf, middleOf, type FigureRow, type Layout, type Row, type TaskRow } from "./layout";
import type { Session } from "./session";
import { arrowShapes, familyOf, memberShapes, styleOf, taskShape, type View } from "./shapes";

/** Shown at the first of the steps, in place of their own arrows. */
export interface Ghost {
  paths: Path[];
  arrows: Arrow[];
}

export interface Scene extends View {
  layout: Layout;
  /** The heights that are in view. */
  top: number;
  bottom: number;
  selected: Path[];
  ghost?: Ghost;
}

export class Painter {
  readonly words = html("div", { class: "words" });
  readonly shapes = svg("g", { class: "shapes" });
  private readonly kept = new Cache<Element>();

  constructor(private readonly session: Session) {}

  paint(scene: Scene): void {
    const { layout } = scene;
    const isInView = (first: Row, last: Row): boolean => bottomOf(last) >= scene.top && first.top <= scene.bottom;
    const chosen = new Set(scene.selected.map(keyOf));
    const isChosen = (path: Path): boolean => chosen.has(keyOf(path));
    // What a selected measurement holds is not lit as well.
    const outlined = new Set<Path>();
    for (const { item } of layout.frames) {
      if (!item.selects.every(isChosen)) continue;
      outlined.add(item.path);
      for (const path of item.selects) chosen.delete(keyOf(path));
    }

    const words = layout.frames
      .filter(({ first, last }) => isInView(first, last))
      .map(({ item, first, last }) =>
        this.box(scene, `frame ${familyOf(item.step)}${outlined.has(item.path) ? " selected" : ""}`, first, last),
      );
    const shapes = [this.unlessSame("lifelines", lifelines(scene))];
    for (const [index, row] of layout.rows.entries()) {
      if (!isInView(row, row)) continue;
      const paths = itemsOf(row).map(({ path }) => path);
      const isLit = paths.length > 0 && paths.every(isChosen);
      const isReplaced = paths.some((path) => scene.ghost?.paths.some((some) => isSame(some, path)));
      const className = `row ${row.kind}-row${isLit ? " selected" : ""}${isReplaced ? " replaced" : ""}`;
      words.push(this.box(scene, className, row, row, labelsOf(row, this.session, scene.selected)));
      if (row.kind === "figures")
        shapes.push(this.unlessSame(`figures ${row.top}`, figures(scene, row, index, isChosen)));
      if (row.kind === "tasks" && row.isOpen) shapes.push(this.tasks(scene, row, index));
    }
    arrange(this.words, words);
    arrange(this.shapes, shapes);
    this.kept.sweep();
  }

  private unlessSame(key: string, fresh: Element): Element {
    return this.kept.get(
      key,
      () => fresh,
      (old) => old.isEqualNode(fresh),
    );
  }

  private box({ columns }: Scene, className: string, first: Row, last: Row, children: Child[] = []): Element {
    const place = first === last && first.kind === "tasks" && keyOf(first.place);
    const element = html("div", { class: className, "data-place": place }, ...children);
    element.style.inset = `${first.top}px ${columns.rightOf(first.depth)}px auto ${columns.leftOf(first.depth)}px`;
    element.style.height = `${bottomOf(last) - first.top}px`;
    element.style.setProperty("--left", `${columns.leftOf(first.depth)}px`);
    return this.unlessSame(`${first.top} ${last.top}`, element);
  }

  /** These are most of the elements, so they are not even built unless something differs. */
  private tasks(scene: Scene, row: TaskRow, index: number): Element {
    const { layout, columns, tasks } = scene;
    const busy = new Set<number>();
    for (const { arrows } of arrowsIn(scene, layout.rows[index - 1])) for (const [, to] of arrows) busy.add(to);
    for (const { arrows } of arrowsIn(scene, layout.rows[index + 1])) for (const [from] of arrows) busy.add(from);
    const y = middleOf(row);
    const key = JSON.stringify([y, columns.gutter, columns.pitch, tasks, tasks.filter((task) => busy.has(task))]);
    return this.kept.get(key, () =>
      svg("g", { class: "tasks" }, ...tasks.map((task) => taskShape(columns, task, y, busy.has(task) ? "busy" : ""))),
    );
  }
}

function lifelines({ layout: { rows }, columns, tasks, top, bottom }: Scene): SVGElement {
  const stretches: { from: number; to: number }[] = [];
  for (const [index, row] of rows.entries()) {
    const [above, below] = [rows[index - 1], rows[index + 1]];
    if (row.kind !== "figures" || !above || !below || bottomOf(below) < top || above.top > bottom) continue;
    const from = above.kind === "tasks" ? middleOf(above) : row.top;
    const last = stretches.at(-1);
    if (last?.to === from) last.to = middleOf(below);
    else stretches.push({ from, to: middleOf(below) });
  }
  const lines = stretches.flatMap(({ from, to }) => tasks.map((task) => `M${columns.xOf(task)} ${from}V${to}`));
  return svg("path", { class: "lifelines", d: lines.join("") });
}

function arrowsIn({ ghost }: Scene, row: Row | undefined): { path: Path; arrows: Arrow[]; style: string }[] {
  return (row?.kind === "figures" ? row.items : []).flatMap(({ step, path, figure }) => {
    const nth = ghost?.paths.findIndex((some) => isSame(some, path)) ?? -1;
    if (ghost && nth >= 0) return nth === 0 ? [{ path, arrows: ghost.arrows, style: "ghost" }] : [];
    return figure && figure.arrows.length > 0 ? [{ path, arrows: figure.arrows, style: styleOf(step, figure) }] : [];
  });
}

function figures(scene: Scene, row: FigureRow, index: number, isChosen: (path: Path) => boolean): SVGElement {
  const [above = row, below = row] = [scene.layout.rows[index - 1], scene.layout.rows[index + 1]];
  return svg(
    "g",
    {},
    ...arrowsIn(scene, row).map(({ path, arrows, style }) =>
      arrowShapes(scene, arrows, middleOf(above), middleOf(below), isChosen(path) ? `${style} selected` : style),
    ),
    ...row.items.map(
      ({ step, figure }) => figure && !("peers" in step) && memberShapes(scene, step, figure, middleOf(row)),
    ),
  );
}
