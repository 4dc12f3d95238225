import { execFileSync } from 'node:child_process';
import { schemaNameOf } from '@helix/project';
import { checkout } from './folders.ts';

/** The YAML files of config/ and examples/, from the checkout's root, each with its schema's name. */
export function shippedYamlFiles(): { file: string; schema: string | null }[] {
  const found = execFileSync('find', ['config', 'examples', '-type', 'f', '-name', '*.yaml'], {
    cwd: checkout,
    encoding: 'utf8',
  });
  return found
    .split('\n')
    .filter((file) => file && !/\/(status\.yaml$|\.helix\/|output\/|node_modules\/)/.test(file))
    .sort()
    .map((file) => ({
      file,
      schema: schemaNameOf(
        file.replace(/^(config\/templates|config\/projects|examples)\/[^/]+\//, ''),
      ),
    }));
}
