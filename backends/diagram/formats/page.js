"use strict";
const byId = (id) => document.getElementById(id);
const view = byId("view"), tip = byId("tip"), picture = view.querySelector("svg");
const lines = [...byId("source").children];
const width = picture.width.baseVal.value, height = picture.height.baseVal.value;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Pan and zoom

const MARGIN = 12, STEP = 1.25;
let x = 0, y = 0, scale = 1, followWindow = null;
const scaleForWidth = () => Math.min(1.5, (view.clientWidth - 2 * MARGIN) / width);
const scaleForAll = () => Math.min(scaleForWidth(), (view.clientHeight - 2 * MARGIN) / height);

function place(newX, newY, newScale = scale) {
  // Some of the picture always stays in sight.
  scale = newScale;
  x = clamp(newX, 4 * MARGIN - width * scale, view.clientWidth - 4 * MARGIN);
  y = clamp(newY, 4 * MARGIN - height * scale, view.clientHeight - 4 * MARGIN);
  picture.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  byId("zoom").textContent = `${scale < 0.1 ? (100 * scale).toPrecision(1) : Math.round(100 * scale)}%`;
  followWindow = null;
}

const pan = (right, down) => place(x + right, y + down);

function zoom(factor, atX = view.clientWidth / 2, atY = view.clientHeight / 2) {
  const ratio = clamp(scale * factor, Math.min(scaleForAll(), 1) / 2, 32) / scale;
  place(atX - (atX - x) * ratio, atY - (atY - y) * ratio, scale * ratio);
}

function zoomAtPointer(factor, event) {
  const box = view.getBoundingClientRect();
  zoom(factor, event.clientX - box.left, event.clientY - box.top);
}

function fit(chooseScale) {
  const chosen = chooseScale();
  place((view.clientWidth - width * chosen) / 2, MARGIN, chosen);
  followWindow = chooseScale;
}

const actions = {
  in: () => zoom(STEP), out: () => zoom(1 / STEP), fit: () => fit(scaleForAll), wide: () => fit(scaleForWidth),
};
const keys = {
  "+": actions.in, "=": actions.in, "-": actions.out, "0": actions.fit, f: actions.fit, w: actions.wide,
  "1": () => zoom(1 / scale),
  ArrowLeft: () => pan(60, 0), ArrowRight: () => pan(-60, 0), ArrowUp: () => pan(0, 60), ArrowDown: () => pan(0, -60),
  PageUp: () => pan(0, 0.9 * view.clientHeight), PageDown: () => pan(0, -0.9 * view.clientHeight),
  Home: () => place(x, MARGIN), End: () => place(x, view.clientHeight - MARGIN - height * scale),
  Escape: () => pin(null),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
onkeydown = (event) => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  tip.hidden = true;
  keys[event.key]();
};
onresize = () => (followWindow ? fit(followWindow) : pan(0, 0));

view.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  if (event.shiftKey) pan(0, -(event.deltaY || event.deltaX) * pixels);
  else zoomAtPointer(2 ** (-event.deltaY * pixels / 400), event);
}, { passive: false });

// Marks and their lines

const marksOfLine = new Map(lines.map((line) => [line, []]));
const linesOf = (mark) => lines.slice(mark.dataset.line - 1, Number(mark.dataset.lastLine ?? mark.dataset.line));
for (const mark of picture.querySelectorAll("[data-line]")) {
  // A loop's bracket belongs to its head; the lines inside have marks of their own.
  for (const line of linesOf(mark).slice(0, mark.matches(".loop") ? 1 : Infinity)) marksOfLine.get(line).push(mark);
}
// The browser's own tooltips are slow to come, and would come as well.
const tips = new Map();
for (const title of picture.querySelectorAll("title")) {
  if (title.parentNode !== picture) tips.set(title.parentNode, title.textContent);
  title.remove();
}

let lit = [], pinned = null, pointed = null;

function light(marks, litLines) {
  for (const element of lit) element.classList.remove("lit");
  lit = [...marks, ...litLines];
  for (const element of lit) element.classList.add("lit");
}

function lightLine(line) {
  light(marksOfLine.get(line) ?? [], line ? [line] : []);
  view.classList.toggle("picking", line !== null);
}

function pin(line) {
  pinned?.classList.remove("pinned");
  pinned = line;
  pinned?.classList.add("pinned");
  lightLine(pinned);
}

function bringIntoView(marks) {
  // A wait can begin long before the message that ends it.
  const deeds = marks.filter((mark) => !mark.matches(".waiting"));
  const frame = view.getBoundingClientRect();
  const boxes = (deeds.length > 0 ? deeds : marks).map((mark) => mark.getBoundingClientRect());
  const shows = (box) => box.right > frame.left && box.left < frame.right && box.bottom > frame.top && box.top < frame.bottom;
  if (boxes.some(shows)) return;
  const first = boxes.reduce((one, other) => (other.top < one.top ? other : one));
  const isBeside = first.right < frame.left || first.left > frame.right;
  pan(isBeside ? frame.left + frame.width / 3 - first.left : 0, frame.top + frame.height / 3 - first.top);
}

for (const [line, marks] of marksOfLine) {
  if (marks.length === 0) continue;
  line.tabIndex = 0;
  line.onpointerenter = line.onfocus = () => lightLine(line);
  line.onpointerleave = line.onblur = () => lightLine(pinned);
  line.onclick = () => {
    pin(line === pinned ? null : line);
    if (pinned) bringIntoView(marks);
  };
  line.onkeydown = (event) => {
    if (event.key === "Enter") line.click();
  };
}

// An arrow is thinner than a hand is steady, so the pixels around the pointer count too.
function markNear({ clientX, clientY }) {
  for (const [right, down] of [[0, 0], [0, 2], [0, -2], [2, 0], [-2, 0], [0, 4], [0, -4], [4, 0], [-4, 0]]) {
    let element = document.elementFromPoint(clientX + right, clientY + down);
    for (; picture.contains(element); element = element.parentNode) {
      if (tips.has(element) || element.dataset.line) return element;
    }
  }
  return null;
}

function pointAt(event) {
  const mark = event && markNear(event);
  pointed?.classList.remove("pointed");
  pointed = mark;
  pointed?.classList.add("pointed");
  lightLine(pinned);
  tip.hidden = !tips.has(mark);
  if (mark?.dataset.line) {
    light([mark, ...(marksOfLine.get(pinned) ?? [])], linesOf(mark));
    linesOf(mark)[0]?.scrollIntoView({ block: "nearest" });
  }
  if (tip.hidden) return;
  tip.textContent = tips.get(mark);
  tip.style.left = "0";
  const below = event.clientY + 26;
  tip.style.left = `${clamp(event.clientX + 14, 0, innerWidth - tip.offsetWidth - 1)}px`;
  tip.style.top = `${below + tip.offsetHeight < innerHeight ? below : event.clientY - tip.offsetHeight - 8}px`;
}

// One pointer drags, and two pinch.
const held = new Map();
const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
view.onpointerdown = (event) => {
  if (event.button !== 0) return;
  pointAt(event);
  held.set(event.pointerId, event);
  view.setPointerCapture(event.pointerId);
};
view.onpointermove = (event) => {
  const before = held.get(event.pointerId);
  if (!before) return pointAt(event);
  held.set(event.pointerId, event);
  tip.hidden = true;
  const other = [...held.values()].find((pointer) => pointer !== event);
  if (other) zoomAtPointer((distance(event, other) + 1) / (distance(before, other) + 1), other);
  else pan(event.clientX - before.clientX, event.clientY - before.clientY);
};
view.onpointerup = view.onpointercancel = (event) => held.delete(event.pointerId);
view.onpointerleave = (event) => {
  if (event.pointerType !== "touch") pointAt(null);
};

// A tall picture starts at its top, large enough to read.
fit(scaleForAll() >= 0.75 ? scaleForAll : () => Math.min(1, scaleForWidth()));
