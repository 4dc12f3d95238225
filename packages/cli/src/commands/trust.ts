import path from 'node:path';
import { formatProblem, grantTrust, reviewTrust, revokeTrust } from '@helix/project';
import type { Settings, Trust } from '@helix/project';
import { Option, type Command } from 'commander';
import { stringify } from 'yaml';
import { CliError, EXIT, exitsWith, type ExitCode } from '../exit.ts';
import { makePrivateFolder } from '../local/layout.ts';
import { readSettings } from '../session.ts';
import { indent } from '../terminal/format.ts';
import { print, report, type ReportOptions } from '../terminal/output.ts';
import { askChoice } from '../terminal/prompt.ts';

interface TrustOptions extends ReportOptions {
  base?: string;
  dirty?: boolean;
  show?: boolean;
  revoke?: boolean;
}

/** What a terminal would obey or drop. A value must not be able to look like another. */
const INVISIBLE = /(?!\n)[\p{Cc}\p{Cf}]/gu;

export function define(command: Command): void {
  command
    .argument('[path]', 'a repository, or its URL', '.')
    .option('--base <ref>', 'the file of this commit (default: HEAD)')
    .addOption(new Option('--dirty', 'the file of the working tree').conflicts('base'))
    .option('--show', 'only show the keys, and whether they are trusted')
    .addOption(new Option('--revoke', 'forget all that was trusted in it').conflicts('show'))
    .action(exitsWith(trustRepository));
}

async function trustRepository(given: string, options: TrustOptions): Promise<ExitCode> {
  const settings = await readSettings();
  if (settings.url !== null) {
    throw new CliError(
      EXIT.usage,
      'The API at HELIX_URL keeps its own record of trust. Run `helix trust` on its machine, or ' +
        "call POST /helix/trust with an admin's token.",
    );
  }
  const { isUrl } = await import('@helix/workspace');
  const source = isUrl(given) ? given : path.resolve(given);
  if (options.revoke) return revoke(source, settings, options);

  let trust = await review(source, settings, options);
  if (!options.json) print(...describeKeys(trust));
  const isAsked = !trust.trusted && !options.show;
  if (isAsked && (await isConfirmed(options))) {
    trust = grantTrust(makePrivateFolder(settings.home), trust);
  }
  report(options, trust, () => [describeState(trust)]);
  return isAsked && !trust.trusted ? EXIT.failed : EXIT.done;
}

async function review(source: string, settings: Settings, options: TrustOptions): Promise<Trust> {
  const { readRepoSettings } = await import('@helix/workspace');
  const request = { source, base: options.base ?? null, dirty: options.dirty };
  const reviewed = await reviewTrust(readRepoSettings, request, settings);
  if (reviewed.kind === 'reviewed') return reviewed.trust;
  if (reviewed.kind === 'unreadable') throw new CliError(EXIT.usage, reviewed.reason);
  const { problems } = reviewed;
  throw new CliError(EXIT.usage, problems.map(formatProblem).join('\n'), { problems });
}

async function revoke(
  source: string,
  { home }: Settings,
  options: TrustOptions,
): Promise<ExitCode> {
  const { identifyRepository, RepoError } = await import('@helix/workspace');
  const repository = await identifyRepository(source).catch((error: unknown) => {
    throw error instanceof RepoError ? new CliError(EXIT.usage, error.message) : error;
  });
  const revoked = revokeTrust(home, repository);
  report(options, { repository, revoked }, () => [
    revoked ? `${repository} is no longer trusted.` : `Nothing was trusted in ${repository}.`,
  ]);
  return EXIT.done;
}

/** In a script, the command itself is the consent. */
async function isConfirmed({ json }: TrustOptions): Promise<boolean> {
  if (json || !process.stdin.isTTY || !process.stdout.isTTY) return true;
  return (await askChoice(['trust', 'cancel'])) === 'trust';
}

function describeKeys({ repository, keys }: Trust): string[] {
  if (Object.keys(keys).length === 0) return [];
  const text = stringify(keys, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();
  const shown = text.replace(INVISIBLE, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  return [`These keys in the .helix.yaml of ${repository} need trust:`, '', ...indent(shown), ''];
}

function describeState({ repository, keys, trusted }: Trust): string {
  if (Object.keys(keys).length === 0) {
    return `Nothing needs trust in ${repository}. A .helix.yaml counts once it is committed, or with --dirty.`;
  }
  return trusted ? 'They are trusted, until one of them changes.' : 'They are not trusted.';
}
