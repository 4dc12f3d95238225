// Holds requests and answers to GitHub's own OpenAPI description.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';

const file = createRequire(import.meta.url).resolve(
  '@octokit/openapi/generated/api.github.com.json',
);
const { paths, components } = JSON.parse(fs.readFileSync(file, 'utf8'), (_, value) => {
  // Ajv takes `nullable` only beside a type.
  if (value?.nullable !== true || value.type) return value;
  return { anyOf: [{ ...value, nullable: undefined }, { type: 'null' }] };
});
const options = { strict: false, validateFormats: false, validateSchema: false, inlineRefs: false };
const ajv = new Ajv(options).addSchema({ components }, 'github');
const validators = new Map();

function resolve(node) {
  if (!node?.$ref) return node;
  const [, , kind, name] = node.$ref.split('/');
  return resolve(components[kind][name]);
}

function problemWith(schema, value): string | null {
  if (!validators.has(schema)) {
    const text = JSON.stringify(schema).replaceAll('"#/components/', '"github#/components/');
    validators.set(schema, ajv.compile(JSON.parse(text)));
  }
  const validate = validators.get(schema);
  return validate(value) ? null : ajv.errorsText(validate.errors);
}

/** One operation, such as `GET /repos/{owner}/{repo}`. Each method throws if the description disagrees. */
export class Operation {
  readonly #name: string;
  readonly #described;

  constructor(name: string) {
    const [method, route] = name.split(' ');
    this.#name = name;
    this.#described = paths[route]?.[method.toLowerCase()];
    if (!this.#described) throw new Error(`GitHub has no ${name}.`);
  }

  checkRequest(query: URLSearchParams, body: object | undefined): void {
    const parameters = (this.#described.parameters ?? []).map(resolve);
    for (const [name, text] of query) {
      const schema = parameters.find((it) => it.in === 'query' && it.name === name)?.schema;
      if (!schema) this.#fail(`it takes no ${name}`);
      this.#check(schema, schema.type === 'integer' ? Number(text) : text);
    }
    const schema = this.#described.requestBody?.content['application/json'].schema;
    if (!schema) return void (body && this.#fail('it takes no body'));
    this.#check(schema, body);
    for (const key of Object.keys(body))
      if (!schema.properties[key]) this.#fail(`it takes no ${key}`);
  }

  /** `given`, with made-up values for whatever else the answer must have. */
  answer(status: number, given: unknown): unknown {
    const response = resolve(this.#described.responses[status]);
    if (!response) this.#fail(`it never answers ${status}`);
    const { schema } = response.content['application/json'];
    const whole = complete(schema, given);
    this.#check(schema, whole);
    return whole;
  }

  #check(schema, value): void {
    const problem = problemWith(schema, value);
    if (problem) this.#fail(problem);
  }

  #fail(problem: string): never {
    throw new Error(`${this.#name}: ${problem}.`);
  }
}

function complete(reference, given) {
  const schema = resolve(reference);
  const [first] = schema.anyOf ?? schema.oneOf ?? [];
  if (given === null) return null;
  if (first) {
    const options = (schema.anyOf ?? schema.oneOf).map(resolve);
    const keys = typeof given === 'object' ? Object.keys(given) : [];
    return complete(
      options.find((it) => keys.every((key) => it.properties?.[key])) ?? first,
      given,
    );
  }
  if (schema.type === 'array') return (given ?? []).map((item) => complete(schema.items, item));
  if (!schema.properties) {
    if (given !== undefined) return given;
    if (schema.nullable) return null;
    return (
      schema.enum?.[0] ?? { string: '', integer: 0, number: 0, boolean: false }[schema.type] ?? {}
    );
  }
  if (given === undefined && schema.nullable) return null;
  const keys = new Set([...(schema.required ?? []), ...Object.keys(given ?? {})]);
  return Object.fromEntries(
    [...keys].map((key) => {
      // The schemas allow further keys, so a field that the stand-in made up would else pass.
      if (!schema.properties[key]) throw new Error(`GitHub's ${schema.title} has no "${key}".`);
      return [key, complete(schema.properties[key], given?.[key])];
    }),
  );
}
