import type { Mapping } from '@helix/project';
import type { ErrorObject, Options, ValidateFunction } from 'ajv';
import type { Failure } from '../gate.ts';
import type { DataFile } from './parse-data.ts';

const MAX_ERRORS = 200;

export interface SchemaSource {
  schema: Mapping;
  /** Reads a schema that it refers to. */
  load: (reference: string) => Promise<Mapping>;
}

export async function compileSchema(
  { schema, load }: SchemaSource,
  { allErrors }: { allErrors: boolean },
): Promise<ValidateFunction> {
  // An asynchronous validator answers with a promise, which would read as a pass.
  const rulesOf = ({ $schema: _dialect, $async: _never, ...rules }: Mapping): Mapping => rules;
  const loadSchema = async (reference: string): Promise<Mapping> => rulesOf(await load(reference));
  const options: Options = { allErrors, strict: false, logger: false, loadSchema };
  const dialect = String(schema.$schema);
  const { default: draft } = /draft-0\d/.test(dialect)
    ? await import('ajv')
    : /2019-09/.test(dialect)
      ? await import('ajv/dist/2019.js')
      : await import('ajv/dist/2020.js');
  const ajv = new draft.default(options);
  (await import('ajv-formats')).default.default(ajv);
  return ajv.compileAsync(rulesOf(schema));
}

/** What keeps the data from fitting, each with its place. */
export function schemaErrors(data: DataFile | Failure, validate: ValidateFunction): string[] {
  if (data.kind === 'failed') return [data.message];
  if (validate(data.value)) return [];
  return (validate.errors ?? []).slice(0, MAX_ERRORS).map((error) => explain(error, data));
}

function explain({ instancePath, message, params }: ErrorObject, data: DataFile): string {
  const keys = instancePath
    .split('/')
    .slice(1)
    .map((key) =>
      /^\d+$/.test(key) ? Number(key) : key.replaceAll('~1', '/').replaceAll('~0', '~'),
    );
  const culprit: unknown = params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
  const suffix = culprit === undefined ? '' : `: ${JSON.stringify(culprit)}`;
  return `${data.placeOf(keys)} ${instancePath || 'the document'} ${message}${suffix}`;
}
