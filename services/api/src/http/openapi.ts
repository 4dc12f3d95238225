import * as schemas from '@helix/client/schemas';
import * as z from 'zod';
import type { Route } from '../web/route.ts';

type Json = Record<string, unknown>;

const COMPONENTS = '#/components/schemas/';
const BINARY = { schema: { type: 'string', format: 'binary' } };

/** The API in OpenAPI 3.1, made from the same table and schemas that serve it. */
export function describeApi(routes: Route[], version: string): Json {
  const names = nameAnswers(routes);
  const paths: Record<string, Json> = {};
  for (const route of routes) {
    const path = route.path.replace(/[:*](\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method]: describeRoute(route, names) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'HELIX', version },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: describeAnswers(names),
    },
  };
}

/** The exported objects that answers are made of. */
function nameAnswers(routes: Route[]): Map<unknown, string> {
  const used = new Set<unknown>([schemas.ErrorBody]);
  const override = ({ zodSchema }: { zodSchema: unknown }): void => void used.add(zodSchema);
  for (const { output } of routes) {
    if (typeof output !== 'string') z.toJSONSchema(output, { override, unrepresentable: 'any' });
  }
  const named = Object.entries(schemas).filter(
    ([, it]) => it instanceof z.ZodObject && used.has(it),
  );
  return new Map(named.map(([name, schema]) => [schema, name]));
}

function describeAnswers(names: Map<unknown, string>): Json {
  const registry = z.registry<{ id: string }>();
  for (const [schema, id] of names) registry.add(schema as z.ZodType, { id });
  const all = z.toJSONSchema(registry, {
    uri: (id) => COMPONENTS + id,
    unrepresentable: 'any',
    // A later version may add fields, and a client that was made from this one must accept them.
    override: ({ jsonSchema }) => {
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return Object.fromEntries(Object.entries(all.schemas).map(([id, schema]) => [id, bare(schema)]));
}

function describeRoute(route: Route, names: Map<unknown, string>): Json {
  const { method, path, summary, role, input, output, upload } = route;
  const takesBody = method === 'post';
  const bodies = {
    ...(takesBody && input && { 'application/json': { schema: inline(input, 'input') } }),
    ...(upload && { 'application/gzip': BINARY }),
  };
  const content =
    typeof output === 'string'
      ? { [output]: /^text\//.test(output) ? { schema: { type: 'string' } } : {} }
      : { 'application/json': { schema: reference(output, names) } };
  const error = path.startsWith('/v1/') ? { type: 'object' } : reference(schemas.ErrorBody, names);
  return {
    operationId: method + (path.match(/[a-z\d]+/gi) ?? ['root']).map(capitalised).join(''),
    summary,
    ...(role ? { description: `Needs the role ${role}.` } : { security: [] }),
    parameters: [
      ...[...path.matchAll(/[:*](\w+)/g)].map(([, name]) => pathParameter(name)),
      ...(takesBody ? [] : queryParameters(input)),
      ...queryParameters(upload?.input).map(onlyForUploads),
    ],
    ...(Object.keys(bodies).length > 0 && {
      requestBody: { required: !input?.safeParse({}).success, content: bodies },
    }),
    responses: {
      200: { description: 'Done', content },
      default: { description: 'Refused', content: { 'application/json': { schema: error } } },
    },
  };
}

function pathParameter(name: string | undefined): Json {
  return { name, in: 'path', required: true, schema: { type: 'string' } };
}

function queryParameters(input: z.ZodType | undefined): Json[] {
  const { properties = {}, required = [] } = input ? inline(input, 'input') : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}

function onlyForUploads(parameter: Json): Json {
  return { ...parameter, required: false, description: 'Only with an archive as the body' };
}

function reference(schema: z.ZodType, names: Map<unknown, string>): Json {
  const name = names.get(schema);
  if (name) return { $ref: COMPONENTS + name };
  if (!(schema instanceof z.ZodArray)) return inline(schema, 'output');
  return { type: 'array', items: reference(schema.element as z.ZodType, names) };
}

function inline(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  return bare(z.toJSONSchema(schema, { io, unrepresentable: 'any' }));
}

function bare(schema: z.core.JSONSchema.BaseSchema): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, $id: _id, ...rest } = schema;
  return rest;
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
