import { symlinkSync } from 'node:fs';
import { folderWith, taskWith } from '../testing/tasks.ts';
import { inheritedVariables, userCheckout } from './inherited-variables.ts';

test("toolchains' variables are passed on", () => {
  const names = `ASDF_DATA_DIR ASDF_NODEJS_VERSION MISE_DATA_DIR NVM_DIR PYENV_VERSION RUSTUP_HOME
    CARGO_HOME GOROOT JAVA_HOME ZEPHYR_BASE IDF_PATH`.split(/\s+/);
  const variables = Object.fromEntries(names.map((name) => [name, '/opt/tool']));
  expect(inheritedVariables(variables, '/code')).toEqual(variables);
});

test('logins, and variables that say where code is, are not', () => {
  const names = `PYTHONPATH VIRTUAL_ENV NODE_PATH CLASSPATH GOWORK CARGO_TARGET_DIR
    CARGO_REGISTRY_TOKEN MISE_GITHUB_TOKEN`.split(/\s+/);
  const variables = Object.fromEntries(names.map((name) => [name, 'x']));
  expect(inheritedVariables({ ...variables, GOPROXY: 'https://me:x@example.org' })).toEqual({});
});

test("paths into the user's checkout are dropped, also through a link", () => {
  const checkout = folderWith({ '.venv/bin/python': '' });
  const link = `${folderWith()}/link`;
  symlinkSync(checkout, link);
  const variables = {
    PATH: `${checkout}/.venv/bin:${link}/.venv/bin:${checkout}-tools:/bin`,
    GOPATH: checkout,
  };
  expect(inheritedVariables(variables, checkout)).toEqual({ PATH: `${checkout}-tools:/bin` });
});

test('a home folder that is a repository keeps its tools', () => {
  const task = taskWith({ project: { repo: { source: '/home/me' } } });
  expect(userCheckout(task, { HOME: '/home/me' })).toBeNull();
  expect(userCheckout(task, { HOME: '/home/other' })).toBe('/home/me');
});
