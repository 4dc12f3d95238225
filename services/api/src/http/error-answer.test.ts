import { tmpdir } from 'node:os';
import { JobError } from '../jobs/job-error.ts';
import { answerErrors } from './error-answer.ts';

async function answerTo(error) {
  const answer = {};
  const response = {
    removeHeader: () => undefined,
    status: (status) => Object.assign(answer, { status }) && response,
    type: () => response,
    json: (body) => Object.assign(answer, body),
  };
  await answerErrors({ settings: { home: tmpdir() } })(error, { path: '/helix/tasks' }, response);
  return answer;
}

test('a project that could not be stored for lack of space is not called invalid', async () => {
  const full = new JobError('invalid', 'git pack-objects failed: write error. Out of diskspace');
  expect(await answerTo(full)).toMatchObject({
    status: 507,
    detail: expect.stringMatching(/disk is full/),
  });
  expect(await answerTo(new JobError('invalid', 'No such agent.'))).toMatchObject({ status: 422 });
});
