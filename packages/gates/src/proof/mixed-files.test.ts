import { damaged, forSeeds } from '../../../../tests/support/random.ts';
import { CMAKE, MAKE, PYTHON, RUST } from '../testing/changes.ts';
import { graftFor } from './mixed-files.ts';

test.each([
  [
    'package.json',
    '{"scripts":{"test":"a"},"dependencies":{"b":"1"}}',
    '{"scripts":{"test":"new"},"jest":{},"dependencies":{"b":"2"}}',
    { has: ['"test": "a"', '"b": "2"'], lacks: ['new', 'jest'] },
  ],
  [
    'pyproject.toml',
    '[tool.coverage.report]\nfail_under = 90',
    '[project]\ndependencies = ["b"]\n[tool.coverage.report]\nfail_under = 5\n[tool.ruff]\nexclude = ["a"]',
    { has: ['= 90', '"b"'], lacks: ['= 5', 'ruff'] },
  ],
  [
    'setup.cfg',
    '[options]\nx = 1\n[flake8]\nmax = 80\n',
    '[flake8]\nmax = 999\n[options]\nx = 2\n',
    { has: ['max = 80', 'x = 2'], lacks: ['999'] },
  ],
  [
    'Makefile',
    'test: unit app\nunit:\n\trun a\n\n\trun b\napp.o:\n\tcc a\n',
    '.IGNORE:\nSHELL := true\ntest: unit app\nunit:\n\trun a\napp.o:\n\tcc b\n',
    { has: ['run b', 'cc b'], lacks: ['IGNORE', 'SHELL'] },
  ],
])(
  "%s keeps the change's own parts, and gets the old checks",
  (file, older, newer, { has, lacks }) => {
    const text = graftFor(file)(newer, older);
    expect([
      has.filter((it) => !text.includes(it)),
      lacks.filter((it) => text.includes(it)),
    ]).toEqual([[], []]);
  },
);

test.each(
  Object.entries({ ...PYTHON, ...RUST, ...MAKE, ...CMAKE }).filter(([name]) => graftFor(name)),
)(
  'however %s is damaged, a graft does not throw, and one of itself changes nothing',
  (name, whole) =>
    forSeeds(300, (random) => {
      const text = damaged(random, whole);
      expect(graftFor(name)(text, text)).toBe(text);
      expect(typeof graftFor(name)(text, whole)).toBe('string');
    }),
);
