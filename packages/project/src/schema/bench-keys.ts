import type { PreCheck, SshTarget } from '@helix/model';
import * as z from 'zod';
import { list, mapping, words } from './collections.ts';
import { count, pattern, switchable, word } from './scalars.ts';

/** OpenSSH would read a leading dash as an option. */
const sshName = word.refine((name) => /^[^\s-]\S*$/.test(name), {
  error: 'must be one word that does not start with -',
});

export const ssh: z.ZodType<SshTarget> = mapping(
  {
    host: sshName,
    user: sshName.optional(),
    port: count(1, 65_535).optional(),
    identity_file: word.optional(),
    known_hosts: word.optional(),
  },
  { short: 'host' },
)
  .transform(({ host, user, port, identity_file, known_hosts }) => {
    const at = host.lastIndexOf('@');
    return {
      host: host.slice(at + 1),
      user: user ?? (at > 0 ? host.slice(0, at) : null),
      port: port ?? null,
      identityFile: identity_file ?? null,
      knownHosts: known_hosts ?? null,
    };
  })
  .refine(({ host }) => /^[\w:][\w.:%-]*$/.test(host), {
    error: "must have a host's name or address",
  })
  // OpenSSH puts the user into the shell line of a ProxyCommand or a jump host as it is.
  .refine(({ user }) => user === null || /^\w[\w.@+\\-]*$/.test(user), {
    error: 'must have a user of letters, digits and . _ @ + - \\',
  });

export const bench = mapping(
  {
    name: word.optional(),
    tags: words.default([]),
    each: z.preprocess(switchable([], undefined), words.optional()),
  },
  { short: 'name' },
);

const ROLES = 'must be a mapping from roles, such as dut, to benches';

export const benches = z
  .record(
    z.string().regex(/^[A-Za-z][\w-]*$/),
    mapping({ name: word.optional(), tags: words.default([]) }, { short: 'name' }),
    { error: ROLES },
  )
  .refine((roles) => Object.keys(roles).length > 0, { error: ROLES });

export const allowFatal = z.preprocess(
  switchable(true, []),
  z.union([z.literal(true), list(pattern)], {
    error: 'must be true, or a list of regular expressions',
  }),
);

export const preCheck: z.ZodType<PreCheck> = mapping(
  {
    command: word,
    expect: word.optional(),
    expect_not: word.optional(),
    expect_exit: count(0, 255).default(0),
  },
  { short: 'command' },
).transform(({ command, expect, expect_not, expect_exit }) => ({
  command,
  expect: expect ?? null,
  expectNot: expect_not ?? null,
  expectExit: expect_exit,
}));
