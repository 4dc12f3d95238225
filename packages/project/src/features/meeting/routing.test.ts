import fs from 'node:fs';
import { installedPath, routeDomains, shippedDomains } from '../../index.ts';

const domains = shippedDomains();
const route = (text) => routeDomains(text, domains).map(({ domain }) => domain.id);

test.each([
  ['Die Stücklisten unserer Artikel sollen zu CANopen passen.', ['pdm', 'encoder']],
  ['STÜCKLISTE', ['pdm']],
  ['Stueckliste', ['pdm']],
  ['Stu\u0308ckliste', ['pdm']],
  ['ein Stücklistenexport', ['pdm']],
  ['die Fertigungsstückliste', ['pdm']],
  ['Produktdaten pflegen', ['pdm']],
  ['Compare two BOMs', ['pdm']],
  ['Merge the bills of materials', ['pdm']],
  ['Absolutdrehgebern', ['encoder']],
  ['zwei Temperatursensoren', ['encoder']],
  ['eine SSI-Schnittstelle', ['encoder']],
  ['BiSS-C', ['encoder']],
  ['Write a Dockerfile for the Webserver', ['infrastructure']],
  ['Move to PostgreSQL', ['infrastructure']],
  ['a RestAPI', ['api']],
  ['ein BOMExport', ['pdm']],
  ['zwei REST-Schnittstellen', ['api']],
  ['List our articles', ['pdm']],
  ['How is it deployed?', ['infrastructure']],
  ['Is it possible to do this in one session?', []],
  ['A rapid observer in the capital defuses the bomb', []],
  ['Ein bisschen Partikel-Physik', []],
  ['Raise productivity in production', []],
  ['', []],
])('%j goes to %j', (text, expected) => {
  expect(route(text)).toEqual(expected);
});

test('the domain with the most keywords comes first, and they are named', () => {
  const [first] = routeDomains('BOM for a Posital Drehgeber', domains);
  expect(first).toMatchObject({ domain: { id: 'encoder' }, keywords: ['Drehgeber', 'Posital'] });
});

test('a keyword is text, not a pattern', () => {
  const own = [{ keywords: ['C++'] }, { keywords: ['.*'] }];
  expect(routeDomains('Port it to C', own)).toEqual([]);
  expect(routeDomains('Port it to c++.', own)).toEqual([{ domain: own[0], keywords: ['C++'] }]);
});

test.each(domains.map(({ skill }) => skill).concat('encoder/canopen', 'helix'))(
  'the skill %s has the front matter by which agents find it',
  (skill) => {
    const text = fs.readFileSync(installedPath('skills', skill, 'SKILL.md'), 'utf8');
    expect(text).toMatch(new RegExp(`^---\nname: ${skill.split('/').at(-1)}\ndescription: .+`));
  },
);
