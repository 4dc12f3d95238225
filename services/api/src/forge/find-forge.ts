// Finds the forge and the repository that a git remote's address names.
import { type ForgeSetting, forgesOf } from '@helix/model';
import type { Settings } from '@helix/project';
import { withoutCredentials } from '@helix/text';
import { type Forge, ForgeError } from './forge.ts';
import { Gitea } from './gitea.ts';
import { GitHub, githubApi } from './github.ts';
import type { Connection } from './rest-client.ts';

const KINDS: Record<
  ForgeSetting['kind'],
  { api: (site: string) => string; Forge: new (connection: Connection) => Forge }
> = {
  gitea: { api: (site) => `${site}/api/v1`, Forge: Gitea },
  github: { api: githubApi, Forge: GitHub },
};

const SCP_LIKE = /^(?:[^/@]+@)?(\[[^\]/]+\]|[^/:]+):(?!\/\/)\/?(.*)$/;
const REPOSITORY = /^(?!\.+\/)[\w.-]+\/(?!\.+$)[\w.-]+$/;

type ForgeSettings = Pick<Settings, 'forges' | 'clockScale'>;

/** The forge of a remote's address. `env` has the variables that a local command handed over. */
export function findForge(
  settings: ForgeSettings,
  remote: string,
  env: Readonly<Record<string, string | undefined>> = {},
): Forge {
  const { kind, ...connection } = resolveRemote(settings, remote, env);
  return new KINDS[kind].Forge(connection);
}

/** Where requests about a remote go, and with which token. */
export function resolveRemote(
  settings: ForgeSettings,
  remote: string,
  env: Readonly<Record<string, string | undefined>>,
): Connection & Pick<ForgeSetting, 'kind'> {
  const address = parseRemote(remote);
  if (!address) {
    throw new ForgeError(
      `The remote ${withoutCredentials(remote)} is on no forge. It needs an https or ssh address.`,
    );
  }
  const matches = forgesOf(settings).flatMap((forge) => {
    const repository = repositoryAt(new URL(forge.url), address);
    return repository === null ? [] : [{ ...forge, repository }];
  });
  const [first] = matches;
  if (!first) {
    const site = isWeb(address)
      ? address.origin + address.pathname.replace(/(\/[^/]+){0,2}\/*$/, '')
      : `https://${address.hostname}`;
    throw new ForgeError(
      `HELIX knows no forge for ${withoutCredentials(remote)}. Add this to helix.yaml in its home, and run \`helix down\`: ` +
        `forges: [{ kind: gitea, url: '${site}', token_env: GITEA_TOKEN }] (or kind: github).`,
    );
  }
  const choices = matches.filter(({ url }) => url === first.url);
  for (const variables of [env, process.env]) {
    for (const { kind, url: site, tokenEnv, repository } of choices) {
      const token = variables[tokenEnv]?.trim();
      if (!token) continue;
      // `fetch` would repeat such a value in its error.
      if (!/^[!-~]+$/.test(token)) {
        throw new ForgeError(
          `${tokenEnv} holds more than one word, so it is no token for ${site}.`,
        );
      }
      const { clockScale } = settings;
      return { kind, site, api: KINDS[kind].api(site), repository, token, tokenEnv, clockScale };
    }
  }
  const names = choices.map(({ tokenEnv }) => tokenEnv).join(' or ');
  throw new ForgeError(
    `HELIX has no token for ${first.url}. Export ${names} where HELIX's services are started.`,
  );
}

function parseRemote(remote: string): URL | null {
  const url = remote.replace(SCP_LIKE, 'ssh://$1/$2');
  return /^(https?|ssh|git|git\+ssh|ssh\+git):\/\//i.test(url) && URL.canParse(url)
    ? new URL(url)
    : null;
}

function isWeb({ protocol }: URL): boolean {
  return protocol === 'http:' || protocol === 'https:';
}

/** `owner/name`, if the address is that of a repository on the site. */
function repositoryAt(site: URL, address: URL): string | null {
  // GitHub has these two names beside its own, the second for SSH over port 443.
  const host = address.hostname.toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, '');
  // SSH has a port of its own, and knows nothing of the folder that the pages are under.
  if (host !== site.hostname || (isWeb(address) && address.port !== site.port)) return null;
  const folder = site.pathname.replace(/\/?$/, '/');
  const path = address.pathname.replace(/(\.git)?\/*$/, '');
  const repository = (isWeb(address) ? [folder] : [folder, '/'])
    .flatMap((start) => (path.startsWith(start) ? path.slice(start.length) : []))
    .find((rest) => REPOSITORY.test(rest));
  return repository ?? null;
}
