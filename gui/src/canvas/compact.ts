// Normalises the drawing: each step goes in the first row after the last one that any of its tasks is busy in.

/** Steps whose tasks are not known may involve any. */
export function pack<Item>(items: Item[], tasksOf: (item: Item) => ReadonlySet<number> | undefined): Item[][] {
  const rows: Item[][] = [];
  const freeFrom = new Map<number, number>();
  let floor = 0;
  for (const item of items) {
    const tasks = tasksOf(item);
    const row = tasks?.size ? Math.max(floor, ...[...tasks].map((task) => freeFrom.get(task) ?? 0)) : rows.length;
    (rows[row] ??= []).push(item);
    if (!tasks?.size) floor = row + 1;
    for (const task of tasks ?? []) freeFrom.set(task, row + 1);
  }
  return rows;
}
