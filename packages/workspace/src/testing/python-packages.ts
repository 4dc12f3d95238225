// Python packages that can be built and installed with no index.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { folderWith } from '../../../files/src/testing/folders.ts';

/** The file of a wheel in `wheels/`. Its module has `VERSION`, and its program prints its prefix. */
export function wheel(name: string, version: string): Record<string, Buffer> {
  const info = `${name}-${version}.dist-info`;
  const files = {
    [`${name}.py`]: `import sys\nVERSION = "${version}"\ndef main(): print(sys.prefix)\n`,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${name}:main\n`,
  };
  const record = [...Object.keys(files), `${info}/RECORD`].map((it) => `${it},,\n`).join('');
  const cwd = folderWith({ ...files, [`${info}/RECORD`]: record });
  execFileSync('python3', ['-m', 'zipfile', '-c', 'out.zip', `${name}.py`, info], { cwd });
  return { [`wheels/${name}-${version}-py3-none-any.whl`]: readFileSync(`${cwd}/out.zip`) };
}

/** The project `calc`, below `src/`, with a build backend of its own. */
export function selfBuilding(moreToml = ''): Record<string, string> {
  return {
    'pyproject.toml': `[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
name = "calc"
version = "1"
${moreToml}`,
    'backend.py': `import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    name = "calc-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("calc.pth", os.path.abspath("src"))
        wheel.writestr("calc-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: calc\\nVersion: 1\\n")
        wheel.writestr("calc-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("calc-1.dist-info/RECORD", "")
    return name
`,
  };
}
