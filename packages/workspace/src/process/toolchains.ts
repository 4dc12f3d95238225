// The toolchains and version managers that commands can use. A new one is one more row.
import path from 'node:path';

interface Toolchain {
  /**
   * Where its tools are, and which version is chosen. What says where code or build products are
   * must stay out: `PYTHONPATH`, `VIRTUAL_ENV`, `NODE_PATH`, `CLASSPATH`, `GOWORK`, `CARGO_TARGET_DIR`.
   */
  variables: RegExp;
  /**
   * What a sandbox must show besides the folders on PATH, which are often only shims. Each is a path
   * below the home folder, or starts with a variable. None may hold a login.
   */
  folders: string[];
}

const TOOLCHAINS: Record<string, Toolchain> = {
  asdf: {
    variables: /^ASDF_(DIR|DATA_DIR|CONFIG_FILE|\w+_FILENAME|\w+_VERSION)$/,
    folders: ['.asdf', '$ASDF_DIR', '$ASDF_DATA_DIR'],
  },
  mise: {
    variables:
      /^MISE_((DATA|CONFIG|CACHE|STATE|INSTALLS)_DIR|GLOBAL_CONFIG_FILE|TRUSTED_CONFIG_PATHS|ENV|\w+_VERSION)$/,
    folders: ['.local/share/mise', '$MISE_DATA_DIR', '$MISE_INSTALLS_DIR'],
  },
  Node: {
    variables: /^(NVM_(DIR|BIN|INC)|(VOLTA|PNPM|COREPACK)_HOME|FNM_DIR|NODENV_(ROOT|VERSION))$/,
    folders: [
      ...['.nvm', '$NVM_DIR'].flatMap((it) =>
        ['versions', 'alias', 'nvm.sh', 'nvm-exec'].map((name) => `${it}/${name}`),
      ),
      ...[
        '.volta',
        '$VOLTA_HOME',
        '.local/share/fnm',
        '$FNM_DIR',
        '.nodenv',
        '$NODENV_ROOT',
        '$COREPACK_HOME',
      ],
    ],
  },
  Python: {
    variables: /^(PYENV_(ROOT|VERSION)|UV_PYTHON_INSTALL_DIR)$/,
    folders: [
      '.pyenv',
      '$PYENV_ROOT',
      '.local/lib',
      '.local/share/uv/python',
      '$UV_PYTHON_INSTALL_DIR',
      '.local/share/pipx/shared',
      '.local/pipx/shared',
    ],
  },
  conda: { variables: /^CONDA_(EXE|PYTHON_EXE)$/, folders: [] },
  Ruby: {
    variables: /^(RBENV_(ROOT|VERSION)|GEM_(HOME|PATH))$/,
    folders: [
      '.rbenv',
      '$RBENV_ROOT',
      '.gem/ruby',
      '.local/share/gem/ruby',
      '$GEM_HOME/gems',
      '$GEM_HOME/specifications',
      '$GEM_HOME/extensions',
    ],
  },
  Rust: {
    variables: /^(RUSTUP_(HOME|TOOLCHAIN)|CARGO_HOME)$/,
    folders: ['.rustup', '$RUSTUP_HOME'],
  },
  Go: {
    variables:
      /^GO(ROOT|PATH|MODCACHE|TOOLCHAIN|PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|ENV_(ROOT|VERSION))$/,
    folders: ['$GOROOT', '.goenv', '$GOENV_ROOT', '.local/go'],
  },
  Java: {
    variables: /^((JAVA|JDK|MAVEN|M2|GRADLE|GRADLE_USER)_HOME|SDKMAN_DIR|JENV_(ROOT|VERSION))$/,
    folders: [
      '$JAVA_HOME',
      '$JDK_HOME',
      '$MAVEN_HOME',
      '$GRADLE_HOME',
      '.sdkman/candidates',
      '$SDKMAN_DIR/candidates',
      '.jenv',
      '$JENV_ROOT',
    ],
  },
  Android: {
    variables: /^ANDROID_(HOME|SDK_ROOT|NDK_HOME)$/,
    folders: ['$ANDROID_HOME', '$ANDROID_SDK_ROOT', '$ANDROID_NDK_HOME'],
  },
  '.NET': { variables: /^DOTNET_ROOT$/, folders: ['$DOTNET_ROOT'] },
  C: {
    variables: /^(CC|CXX|PKG_CONFIG_PATH|CMAKE_PREFIX_PATH|SDKROOT|DEVELOPER_DIR)$/,
    folders: ['.cmake/packages'],
  },
  Zephyr: {
    variables: /^(ZEPHYR_(BASE|SDK_INSTALL_DIR|TOOLCHAIN_VARIANT)|GNUARMEMB_TOOLCHAIN_PATH)$/,
    folders: [
      '$ZEPHYR_BASE',
      '$ZEPHYR_BASE/../modules',
      '$ZEPHYR_BASE/../.west',
      '$ZEPHYR_SDK_INSTALL_DIR',
      '$GNUARMEMB_TOOLCHAIN_PATH',
    ],
  },
  'ESP-IDF': {
    variables:
      /^(IDF_(PATH|TOOLS_PATH|PYTHON_ENV_PATH)|ESP_(IDF_VERSION|ROM_ELF_DIR)|OPENOCD_SCRIPTS)$/,
    folders: ['$IDF_PATH', '.espressif', '$IDF_TOOLS_PATH', '$IDF_PYTHON_ENV_PATH'],
  },
  certificates: {
    variables:
      /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO|PIP_CERT)$/,
    folders: [
      '$SSL_CERT_FILE',
      '$SSL_CERT_DIR',
      '$NODE_EXTRA_CA_CERTS',
      '$REQUESTS_CA_BUNDLE',
      '$CURL_CA_BUNDLE',
      '$GIT_SSL_CAINFO',
      '$PIP_CERT',
    ],
  },
};

export function isToolchainVariable(name: string): boolean {
  return Object.values(TOOLCHAINS).some(({ variables }) => variables.test(name));
}

/** They need not exist. */
export function toolchainFolders(variables: Record<string, string>): string[] {
  return Object.values(TOOLCHAINS)
    .flatMap(({ folders }) => folders)
    .flatMap((folder) => {
      const [, name = 'HOME', rest = folder] = /^\$(\w+)(.*)/.exec(folder) ?? [];
      const start = variables[name] ?? '';
      return path.isAbsolute(start) ? path.join(start, rest) : [];
    });
}
