import { download } from '../common/download.ts';

const PADDING = 20;
const LINE_HEIGHT = 19;
const PNG_SCALE = 2;

/** Saves a chart under its title and notes, in the present theme, as a file that needs nothing else. */
export async function saveImage(
  chart: SVGSVGElement,
  title: string,
  notes: string[],
  format: 'svg' | 'png',
): Promise<void> {
  const svg = standalone(chart, [title, ...notes]);
  if (format === 'svg') return download(title, format, svg);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(title, format, await canvas.convertToBlob());
}

function standalone(chart: SVGSVGElement, lines: string[]): string {
  const top = PADDING + lines.length * LINE_HEIGHT + 10;
  const textWidth = Math.max(...lines.map((line) => line.length * 6.3));
  const svg = element('svg', {
    width: Math.ceil(Math.max(chart.width.baseVal.value, textWidth) + 2 * PADDING),
    height: chart.height.baseVal.value + top + PADDING,
    'font-family': 'Inter, system-ui, sans-serif',
  });
  svg.append(element('rect', { width: '100%', height: '100%', fill: 'var(--color-page)' }));
  for (const [index, line] of lines.entries()) {
    const look =
      index === 0
        ? { 'font-size': 15, 'font-weight': 600, fill: 'var(--color-ink)' }
        : { 'font-size': 12, fill: 'var(--color-muted)' };
    svg.appendChild(element('text', { x: PADDING, y: PADDING + 12 + index * LINE_HEIGHT, ...look })).append(line);
  }
  const body = svg.appendChild(element('g', { transform: `translate(${PADDING} ${top})` }));
  body.append(...[...chart.childNodes].map((node) => node.cloneNode(true)));
  for (const link of body.querySelectorAll('a')) link.replaceWith(...link.childNodes);

  const theme = getComputedStyle(chart);
  return new XMLSerializer()
    .serializeToString(svg)
    .replace(/var\((--color-[\w-]+)\)/g, (_, name: string) => theme.getPropertyValue(name).trim());
}

function element(name: string, attributes: Record<string, string | number | undefined>): SVGElement {
  const created = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) created.setAttribute(key, String(value));
  return created;
}
