import path from 'node:path';
import { isMapping, type Mapping } from '@helix/project';
import { listSome, messageOf } from '@helix/text';
import type { ValidateFunction } from 'ajv';
import { parseData } from '../documents/parse-data.ts';
import { compileSchema, schemaErrors, type SchemaSource } from '../documents/schema.ts';
import { filesNamed, matching, type SubmittedFile, textOf } from '../file-set.ts';
import { itemized } from '../format.ts';
import type { GateInput } from '../gate-input.ts';
import { fail, type Gate, type Misconfiguration, misconfigured, pass } from '../gate.ts';
import { readData, tooLarge } from '../parsing/data-file.ts';
import { isLarge, outOfMemory, runInThread } from '../parsing/run-in-thread.ts';

interface Validator extends SchemaSource {
  validate: ValidateFunction;
}

export const jsonSchema: Gate<'json_schema'> = {
  describe({ file, schema }) {
    return typeof schema === 'string'
      ? `\`output/${file}\` must fit the JSON Schema in the project's \`${schema}\`.`
      : `\`output/${file}\` must fit this JSON Schema:\n\n    ${JSON.stringify(schema)}`;
  },

  async check({ file, schema }, input) {
    const validator = await validatorFor(schema, input);
    if ('kind' in validator) return validator;
    const sets = [await input.files(), await input.covered()];
    const files = sets.flatMap((it) => filesNamed(it, file));
    if (files.length === 0) return fail(`output/${file} is missing. Write it.`, { errors: [] });

    const errors: string[] = [];
    for (const each of files) errors.push(...(await misfitsIn(each, validator, input)));
    return errors.length === 0
      ? pass(`Fits the schema: ${listSome(files.map((it) => it.path))}.`, { errors })
      : fail(itemized(`${file} does not fit its schema:`, errors), { errors });
  },
};

async function misfitsIn(
  file: SubmittedFile,
  { schema, load, validate }: Validator,
  { limits, signal }: GateInput,
): Promise<string[]> {
  if (file.size > limits.documentBytes) return [tooLarge(file.path, limits).message];
  const source = { path: file.path, text: await textOf(file) };
  if (!isLarge(source.text)) return schemaErrors(await parseData(source, limits), validate);
  const errors = await runInThread(
    'schema',
    { source, schema, limits },
    { calls: { load }, signal },
  );
  return errors ?? [outOfMemory(file.path).message];
}

async function validatorFor(
  given: string | Mapping,
  input: GateInput,
): Promise<Validator | Misconfiguration> {
  const folder = typeof given === 'string' ? path.posix.dirname(given) : '.';
  const load = (reference: string): Promise<Mapping> =>
    readSchema(path.posix.join(folder, reference), input);
  try {
    const schema = typeof given === 'string' ? await readSchema(given, input) : given;
    return { schema, load, validate: await compileSchema({ schema, load }, { allErrors: true }) };
  } catch (error) {
    return misconfigured(`its schema is not usable: ${messageOf(error)}. Correct it.`);
  }
}

/** Never from the phase's own output, or it could bring a schema that anything fits. */
async function readSchema(name: string, input: GateInput): Promise<Mapping> {
  const ancestors = (await input.ancestors()).map(({ files }) => files);
  const [file] = [await input.project(), ...ancestors].flatMap((it) => matching(it, [name]));
  if (!file) throw new Error(`${name} is not a file of the project or an earlier phase`);
  const data = await readData(file, input);
  if (data.kind === 'failed') throw new Error(data.message);
  if (!isMapping(data.value)) throw new Error(`${name} must be a mapping`);
  return data.value;
}
