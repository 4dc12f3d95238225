// The rules of all test frameworks. The first that matches a line reads it.
import { cpputest } from './cpputest.ts';
import { embeddedTest } from './embedded-test.ts';
import type { Rule } from './framework.ts';
import { googletest } from './googletest.ts';
import { unity } from './unity.ts';
import { ztest } from './ztest.ts';

export const RULES: Rule[] = [...googletest, ...ztest, ...embeddedTest, ...cpputest, ...unity];
