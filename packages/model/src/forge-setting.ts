/** A server that keeps repositories, with their issues and pull requests. */
export interface ForgeSetting {
  kind: 'gitea' | 'github';
  /** Its front page, with no slash at the end. */
  url: string;
  /** The variable that holds its token. */
  tokenEnv: string;
}

const GITHUB = 'https://github.com';

/** The listed forges, and unless it is listed, github.com once for each of its usual variables. */
export function forgesOf({ forges }: { forges: ForgeSetting[] }): ForgeSetting[] {
  if (forges.some(({ url }) => url === GITHUB)) return forges;
  return [
    ...forges,
    { kind: 'github', url: GITHUB, tokenEnv: 'GITHUB_TOKEN' },
    { kind: 'github', url: GITHUB, tokenEnv: 'GH_TOKEN' },
  ];
}
