// Turns the server's SVG into elements. Only shapes and text get through, whatever the SVG holds.

const ELEMENTS = new Set(
  "svg g defs marker path rect circle ellipse line polyline polygon text tspan title desc".split(" "),
);
const PLAIN_ATTRIBUTES = new Set(
  `x y x1 y1 x2 y2 cx cy dx dy r rx ry width height d points viewBox transform opacity overflow orient refX refY
  markerUnits markerWidth markerHeight fill-opacity fill-rule stroke-width stroke-opacity stroke-dasharray
  stroke-linecap stroke-linejoin font-family font-size font-style font-weight text-anchor dominant-baseline paint-order
  pointer-events shape-rendering data-line data-last-line`.split(/\s+/),
);
/** These could name something outside the picture. */
const PAINTS = new Set(["fill", "stroke", "marker-start", "marker-end"]);
const INSIDE_PAINT = /^(?:#?\w+|url\(#[\w-]+\))$/;

const darkColours = new Map<string, string>();

/** The same hue with the lightness reversed, so that white becomes the dark theme's surface. */
function forDarkTheme(hex: string): string {
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  const part = (at: number) => parseInt(digits.slice(at, at + 2), 16) / 255;
  const [red, green, blue] = [part(1), part(3), part(5)];
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const lightness = (most + least) / 2;
  const reversed = 12 + 84 * (1 - lightness);
  if (most - least < 0.06) return `hsl(218 18% ${reversed}%)`;
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  const saturation = (most - least) / (1 - Math.abs(2 * lightness - 1));
  return `hsl(${hue} ${80 * saturation}% ${reversed}%)`;
}

function clean(element: SVGElement): void {
  element.removeAttribute("style");
  for (const name of element.getAttributeNames()) {
    if (PLAIN_ATTRIBUTES.has(name) || (name === "id" && element.localName === "marker")) continue;
    const value = PAINTS.has(name) ? (element.getAttribute(name) ?? "") : "";
    if (!INSIDE_PAINT.test(value)) {
      element.removeAttribute(name);
    } else if (value.startsWith("#")) {
      const dark = darkColours.get(value) ?? forDarkTheme(value);
      darkColours.set(value, dark);
      element.style.setProperty(`--dark-${name}`, dark);
    }
  }
  for (let child = element.firstElementChild, next; child; child = next) {
    next = child.nextElementSibling;
    if (child instanceof SVGElement && ELEMENTS.has(child.localName)) clean(child);
    else child.remove();
  }
}

/** Nothing if it is not well-formed SVG. */
export function pictureOf(source: string): SVGSVGElement | undefined {
  // XML forbids these characters, which a program's strings may hold.
  const allowed = source.replace(/[^\t\n\r -\ufffd]/g, "\ufffd");
  const parsed = new DOMParser().parseFromString(allowed, "image/svg+xml");
  const root = parsed.documentElement;
  if (!(root instanceof SVGSVGElement) || parsed.querySelector("parsererror")) return undefined;
  clean(root);

  // The picture's own title would be a tooltip all over it.
  const title = root.querySelector(":scope > title");
  title?.remove();
  root.setAttribute("role", "img");
  root.setAttribute("aria-label", title?.textContent ?? "Picture");
  root.classList.add("picture");
  return document.adoptNode(root);
}
