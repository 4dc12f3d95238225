// A switch for the board's power, worked by shell commands.
import { mapping } from '../../schema/collections.ts';
import { choice, word } from '../../schema/scalars.ts';
import { defineInstrument, delay } from '../parts/instrument.ts';

export const power = defineInstrument({
  inventory: { power: mapping({ on: word, off: word, delay: delay.default(1) }).optional() },
  steps: {
    power: {
      summary: "Switch the board's power",
      usage: 'on|off|cycle',
      options: mapping({ state: choice(['on', 'off', 'cycle']) }, { short: 'state' }),
    },
  },
});
