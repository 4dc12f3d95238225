import fs from 'node:fs';
import path from 'node:path';
import { checkout } from '../support/folders.ts';

const inCheckout = (folder: string, recursive = false) =>
  fs.readdirSync(path.join(checkout, folder), { recursive }).map((name) => `${folder}/${name}`);
const manual = inCheckout('docs', true).filter((name) => name.endsWith('.md'));
const pages = [
  'README.md',
  'CHANGELOG.md',
  ...manual,
  ...inCheckout('examples').map((it) => `${it}/README.md`),
]
  .map((name) => path.join(checkout, name))
  .filter((file) => fs.existsSync(file));

const proseOf = (file: string) => fs.readFileSync(file, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

function linksOf(file: string) {
  const prose = proseOf(file).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].map(([text, target, anchor]) => ({
    text,
    target: target ? path.resolve(path.dirname(file), target) : file,
    anchor,
  }));
}

/** As GitHub makes them. */
function anchorsOf(file: string) {
  return (proseOf(file).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test('every relative link leads to a file, and to a heading if it names one', () => {
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter(
        ({ target, anchor }) =>
          !fs.existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
      )
      .map(({ text }) => `${path.relative(checkout, page)}: ${text}`),
  );
  expect(broken).toEqual([]);
});

test('the README links every page of the manual', () => {
  const linked = linksOf(pages[0]).map(({ target }) => path.relative(checkout, target));
  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});
