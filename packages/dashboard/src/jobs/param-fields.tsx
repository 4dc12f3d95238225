import type { Param, ProjectParams } from '@helix/client';
import type { ReactNode } from 'react';

/** Keeps a parameter's field apart from the form's own. */
const PREFIX = 'param:';

/** The request, and the parameters once the project is known. */
export function RequestFields({ of: declared }: { of: ProjectParams | null }): ReactNode {
  return (
    <>
      <label>
        Request
        <textarea
          name="request"
          required={declared?.requires_request}
          placeholder={declared?.requires_request ? '' : 'As in its request.md'}
        />
      </label>
      {declared && <ParamFields key={JSON.stringify(declared)} of={declared} />}
    </>
  );
}

/** A field for each parameter that the project declares. The API checks the values. */
function ParamFields({ of: { params } }: { of: ProjectParams }): ReactNode {
  return params.map((param) => (
    <label key={param.name}>
      {param.name}
      <Field {...param} />
      <small>
        {param.description} {param.type === 'list' && listHint(param)}
      </small>
    </label>
  ));
}

/** The values in the form, as text. The API reads each as its declared type. */
export function paramsIn(form: FormData): Record<string, string> {
  const own = [...form].filter(([name]) => name.startsWith(PREFIX));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(PREFIX.length), String(value)]));
}

function Field({ name, type, choices, default: usual }: Param): ReactNode {
  const common = {
    name: PREFIX + name,
    required: usual === undefined,
    defaultValue: textOf(usual),
  };
  const options = type === 'boolean' ? ['true', 'false'] : type !== 'list' && choices;
  if (options) {
    return (
      <select {...common}>
        {usual === undefined && <option value="">Choose…</option>}
        {options.map((option) => (
          <option key={option} value={type === 'number' ? Number(option) : option}>
            {option}
          </option>
        ))}
      </select>
    );
  }
  if (type === 'number') return <input {...common} type="number" step="any" required />;
  // An input would drop the line breaks.
  if (common.defaultValue.includes('\n')) return <textarea {...common} rows={4} />;
  return <input {...common} spellCheck={false} />;
}

function listHint({ choices }: Param): string {
  return choices
    ? `Any of ${choices.join(', ')}, with commas between them.`
    : 'Put commas between the items.';
}

/** A value as it is typed into its field. */
export function textOf(value: unknown): string {
  if (value === undefined) return '';
  const isPlain = (item: unknown): boolean => typeof item === 'string' && /^[\w./@-]+$/.test(item);
  if (Array.isArray(value) && value.every(isPlain)) return value.join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}
