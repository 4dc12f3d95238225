import { pino } from 'pino';
import { startRedis } from '../../../tests/support/redis.ts';
import { BenchLinkError, callBench } from './bench-caller.ts';
import { answerBenchCalls } from './bench-rpc.ts';
import { connect } from './connection.ts';
import { KEYS } from './keys.ts';

test('a bench answers calls only while their task is current', async () => {
  const server = await startRedis();
  const settings = { redisUrl: server.url, logger: pino({ level: 'silent' }) };
  const redis = await connect(settings);
  const lease = { bench: 'one', pool: 'lab' };
  await redis.hset(KEYS.tasks, 'job-1', `runner\n${JSON.stringify({ token: 'job-1', lease })}`);
  const heard = [];
  const link = await answerBenchCalls(settings, 'lab', (_, signal) => ({
    answer: async ({ word }) => heard.push(word),
    close: async () => void heard.push(signal.aborted && 'closed'),
  }));
  const caller = await callBench(settings, 'job-1', lease);
  try {
    expect(await caller.call({ word: 'early' })).toBe(1);

    await redis.hdel(KEYS.tasks, 'job-1');

    await expect(caller.call({ word: 'late' })).rejects.toThrow(BenchLinkError);
    await link.vacancy('one', new AbortController().signal);
    expect(heard).toEqual(['early', 'closed']);
  } finally {
    await caller.hangUp();
    await link.close();
    redis.disconnect();
    await server.stop();
  }
});
