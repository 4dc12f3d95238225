import path from 'node:path';
import { DiskStore } from '@helix/files';
import { serveThread } from '@helix/workspace';
import { load, type LoadRequest } from './load.ts';

serveThread((request: LoadRequest) =>
  load(new DiskStore(path.join(request.settings.home, 'files')), request),
);
