import type { CheckTask } from '@helix/model';
import { type Limits, loadPlan, type PlanStore } from '@helix/project';
import { parseData } from '../documents/parse-data.ts';
import { compileSchema, schemaErrors, type SchemaSource } from '../documents/schema.ts';
import type { Source } from '../syntax/language.ts';
import { languageOf } from '../syntax/languages.ts';

interface Input {
  source: Source;
  limits: Limits;
}

/** What gates do on a thread when a file is large. Each takes and returns plain data. */
export const JOBS = {
  async data({ source, limits }: Input) {
    const data = await parseData(source, limits);
    return data.kind === 'failed' ? data : { kind: data.kind, value: data.value };
  },

  plan({ source, task, limits }: Input & { task: CheckTask }, store: PlanStore) {
    // A Buffer arrives as a bare Uint8Array.
    const read: PlanStore['read'] = async (hash) => Buffer.from(await store.read(hash));
    return loadPlan(source, task, { ...store, read }, limits);
  },

  async schema(
    { source, schema, limits }: Input & Pick<SchemaSource, 'schema'>,
    { load }: Pick<SchemaSource, 'load'>,
  ) {
    // A long list can have millions of faults, each of which would be kept.
    const allErrors = source.text.length <= 1024 * 1024;
    const validate = await compileSchema({ schema, load }, { allErrors });
    return schemaErrors(await parseData(source, limits), validate);
  },

  async syntax(source: Source) {
    const parse = languageOf(source)?.parse;
    if (!parse) throw new Error(`${source.path} has no parser in this process.`);
    return { error: await parse(source) };
  },
};
