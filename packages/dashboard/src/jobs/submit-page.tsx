import type { Job } from '@helix/client';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useResource } from '../data/use-resource.ts';
import { ActionButton } from '../parts/action-button.tsx';
import { Field } from '../parts/field.tsx';
import { ForOperators, useSession } from '../parts/session.tsx';
import { Empty, Failure } from '../parts/states.tsx';
import { navigate, pathTo, usePage } from '../router.tsx';
import { paramsIn, RequestFields } from './param-fields.tsx';
import { type Source, useDeclared } from './use-declared.ts';

export function SubmitPage({ query }: { query: URLSearchParams }): ReactNode {
  usePage('New job');
  const { busy, error, run } = useAction();
  const [source, setSource] = useState<Source>({ folder: query.get('folder') ?? '', repo: '' });
  const declared = useDeclared(source);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    run(async () => navigate(pathTo('jobs', (await start(form)).job_id)));
  };
  return (
    <>
      <h1>New job</h1>
      <ForOperators otherwise={<Empty title="Starting a job needs the role operator" />}>
        <form className="card form" onSubmit={submit}>
          <Field
            label="Project folder"
            name="folder"
            value={source.folder}
            onChange={({ target }) => setSource({ ...source, folder: target.value })}
          >
            An absolute path on the machine where the API runs, or a shipped project such as
            fix-bug.
          </Field>
          <Field
            label="Or an archive"
            name="archive"
            type="file"
            accept=".gz,.tgz,application/gzip"
            onChange={({ target }) => setSource({ ...source, archive: target.files?.[0] })}
          >
            A .tar.gz of the project. Its results stay here until you download them.
          </Field>
          <Field
            label="Repository"
            name="repo"
            placeholder="As the project says"
            disabled={source.archive !== undefined}
            onChange={({ target }) => setSource({ ...source, repo: target.value })}
          />
          <RequestFields of={declared} />
          <Field label="Model" name="model" placeholder="As the project says" />
          <ReservedBench />
          <label className="choice">
            <input name="resume" type="checkbox" defaultChecked={query.has('folder')} />
            Reuse what is unchanged since the last run
          </label>
          <Failure error={error} />
          <ActionButton className="primary" busy={busy}>
            {busy ? 'Starting…' : 'Start'}
          </ActionButton>
        </form>
      </ForOperators>
    </>
  );
}

/** A job waits for a bench that is reserved, even by its own submitter, unless it names that bench. */
function ReservedBench(): ReactNode {
  const session = useSession();
  const { benches = [] } = useResource('lab', () => client.lab()).data ?? {};
  const own = benches.filter(({ reservation }) => reservation && reservation.by === session?.name);
  if (own.length === 0) return null;
  return (
    <label>
      Bench
      <select name="bench">
        <option value="">Any that is free</option>
        {own.map(({ name }) => (
          <option key={name} value={name}>
            {name}, which you have reserved
          </option>
        ))}
      </select>
    </label>
  );
}

async function start(form: FormData): Promise<Job> {
  const text = (name: string): string => String(form.get(name) ?? '').trim();
  const options = {
    resume: form.has('resume'),
    model: text('model') || null,
    bench: text('bench') || null,
    request: text('request') || null,
  };
  const params = paramsIn(form);
  const archive = form.get('archive') as File;
  if (Boolean(archive.name) === Boolean(text('folder'))) {
    throw new Error('Give either a folder or an archive.');
  }
  if (!archive.name) {
    return client.execute({
      project_path: text('folder'),
      repo: text('repo') || null,
      params,
      ...options,
    });
  }
  const name = archive.name.replace(/\.(tar\.gz|tgz)$/, '');
  return client.executeArchive(new Uint8Array(await archive.arrayBuffer()), {
    name,
    params: JSON.stringify(params),
    ...options,
  });
}
