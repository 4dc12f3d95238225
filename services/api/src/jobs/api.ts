import type { DiskStore } from '@helix/files';
import type { ServiceSettings, Settings } from '@helix/project';
import type { ApiStore } from '@helix/store';
import type { ForwardedEnv } from './forwarded-env.ts';

/** What all parts of one running API share. */
export interface Api {
  settings: ServiceSettings;
  store: ApiStore;
  files: DiskStore;
  forwardedEnv: ForwardedEnv;
  /** Read at the start: a later build must not change what a running API says it is. */
  build: { version: string; id: string | null };
}

export function ownUrl({ host, port }: Settings): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
