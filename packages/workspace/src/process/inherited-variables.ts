// Which of the worker's variables reach a command. A toolchain is one more row of TOOLCHAINS.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { PhaseTask } from '@helix/model';
import type { TaskContext } from '../task-context.ts';

type Variables = TaskContext['environment'];

interface Toolchain {
  variables: RegExp;
}

const GENERAL = [
  /^(PATH|HOME|USER|LOGNAME|TMPDIR)$/,
  /^(LANG|LANGUAGE|LC_[A-Z]+|TZ)$/,
  /^(http|https|all|no)_proxy$/i,
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO|PIP_CERT)$/,
];

/**
 * Where tools are, and which version is chosen. What says where code or build products are must
 * stay out: `PYTHONPATH`, `VIRTUAL_ENV`, `NODE_PATH`, `CLASSPATH`, `GOWORK`, `CARGO_TARGET_DIR`.
 */
const TOOLCHAINS: Record<string, Toolchain> = {
  asdf: { variables: /^ASDF_(DIR|DATA_DIR|CONFIG_FILE|\w+_FILENAME|\w+_VERSION)$/ },
  mise: {
    variables:
      /^MISE_((DATA|CONFIG|CACHE|STATE|INSTALLS)_DIR|GLOBAL_CONFIG_FILE|TRUSTED_CONFIG_PATHS|ENV|\w+_VERSION)$/,
  },
  Node: {
    variables: /^(NVM_(DIR|BIN|INC)|(VOLTA|PNPM|COREPACK)_HOME|FNM_DIR|NODENV_(ROOT|VERSION))$/,
  },
  Python: { variables: /^(PYENV_(ROOT|VERSION)|UV_PYTHON_INSTALL_DIR)$/ },
  Ruby: { variables: /^(RBENV_(ROOT|VERSION)|GEM_(HOME|PATH))$/ },
  Rust: { variables: /^(RUSTUP_(HOME|TOOLCHAIN)|CARGO_HOME)$/ },
  Go: {
    variables:
      /^GO(ROOT|PATH|MODCACHE|TOOLCHAIN|PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|ENV_(ROOT|VERSION))$/,
  },
  Java: {
    variables: /^((JAVA|JDK|MAVEN|M2|GRADLE|GRADLE_USER)_HOME|SDKMAN_DIR|JENV_(ROOT|VERSION))$/,
  },
  Android: { variables: /^ANDROID_(HOME|SDK_ROOT|NDK_HOME)$/ },
  '.NET': { variables: /^DOTNET_ROOT$/ },
  C: { variables: /^(CC|CXX|PKG_CONFIG_PATH|CMAKE_PREFIX_PATH|SDKROOT|DEVELOPER_DIR)$/ },
  Zephyr: {
    variables: /^(ZEPHYR_(BASE|SDK_INSTALL_DIR|TOOLCHAIN_VARIANT)|GNUARMEMB_TOOLCHAIN_PATH)$/,
  },
  'ESP-IDF': {
    variables:
      /^(IDF_(PATH|TOOLS_PATH|PYTHON_ENV_PATH)|ESP_(IDF_VERSION|ROM_ELF_DIR)|OPENOCD_SCRIPTS)$/,
  },
};
const URL_WITH_LOGIN = /:\/\/[^/]*@/;

/** The worker's variables that every command gets, without any path that leads into `checkout`. */
export function inheritedVariables(
  all: Variables,
  checkout: string | null = null,
): Record<string, string> {
  const env: Record<string, string> = {};
  for (const name of Object.keys(all)) {
    const isGeneral = GENERAL.some((pattern) => pattern.test(name));
    const value = isGeneral || isToolchainVariable(name) ? all[name] : undefined;
    if (value === undefined || (!isGeneral && URL_WITH_LOGIN.test(value))) continue;
    const mayLeadToCode = checkout !== null && (name === 'PATH' || !isGeneral);
    const kept = value.split(':').filter((entry) => !mayLeadToCode || !leadsInto(checkout, entry));
    if (kept.length > 0) env[name] = kept.join(':');
  }
  return env;
}

/** The user's own copy of the code, if it is on this machine. */
export function userCheckout({ project }: PhaseTask, { HOME }: Variables): string | null {
  const source = project.repo?.source;
  if (source === undefined || !path.isAbsolute(source)) return null;
  // A home folder that is a repository holds all of the user's tools.
  return HOME && leadsInto(source, HOME) ? null : source;
}

function isToolchainVariable(name: string): boolean {
  return Object.values(TOOLCHAINS).some(({ variables }) => variables.test(name));
}

function leadsInto(folder: string, file: string): boolean {
  if (!path.isAbsolute(file)) return false;
  return spellingsOf(folder).some((outer) =>
    spellingsOf(file).some((inner) => `${inner}/`.startsWith(path.join(outer, '/'))),
  );
}

function spellingsOf(file: string): string[] {
  try {
    return [path.resolve(file), realpathSync.native(file)];
  } catch {
    return [path.resolve(file)];
  }
}
