import { readdirSync, readFileSync } from 'node:fs';
import { shippedPath } from '#engine/paths';

export const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(shippedPath('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const textOf = (page: string) => readFileSync(shippedPath(page), 'utf8');

const FENCE = /^( *)```(\w*)\n(.*?)^\1```$/gms;

/** A page's fenced blocks in order, without the indent that a list gives them. */
export function blocksOf(page: string) {
  return [...textOf(page).matchAll(FENCE)].map(([, indent, language, body]) => ({
    language: language!,
    body: body!.replaceAll(new RegExp(`^${indent}`, 'gm'), ''),
  }));
}

const proseOf = (page: string) => textOf(page).replaceAll(FENCE, '');

/** What a page's prose sets as code. A span may run over a line's end. */
export function inlineCodeOf(page: string) {
  return [...proseOf(page).matchAll(/`([^`]+)`/g)].map(([, code]) => code!.replaceAll(/\s+/g, ' '));
}

/** Where a page's relative links lead, as written. Images are left out. */
export function linksOf(page: string) {
  const links = proseOf(page).matchAll(/(?<!!)\[[^\]]*\]\((?!https?:)([^)]+)\)/g);
  return [...links].map(([, target]) => target!);
}

/** The anchors that GitHub gives a page's headings. */
export function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
