import { didYouMean } from './did-you-mean.ts';

test.each([
  ['biuld', 'build'],
  ['TEST', 'test'],
  ['intgraton', 'integration'],
  ['deploy', null],
])('the nearest word to %s is %s', (word, expected) => {
  expect(didYouMean(word, ['test', 'build', 'integration'])).toBe(expected);
});
