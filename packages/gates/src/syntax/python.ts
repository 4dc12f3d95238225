import { interpret } from './interpreter.ts';
import type { FileError, Language } from './language.ts';

// compile() also finds what the grammar allows but the language does not, such as a stray return.
// It lets a wrongly encoded comment pass, though, which stops the same file when it is run.
const CHECKER = `
import base64, importlib.util, json, sys
for path, encoded in json.loads(sys.stdin.buffer.read()):
    source = base64.b64decode(encoded)
    try:
        compile(source, path, "exec", dont_inherit=True)
        importlib.util.decode_source(source)
        continue
    except UnicodeDecodeError as error:
        line, message = source.count(b"\\n", 0, error.start) + 1, "it is not valid " + error.encoding
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, message = getattr(error, "lineno", None), getattr(error, "msg", None) or repr(error)
    print("error", json.dumps({"file": path, "line": line or 1, "message": message}))
`;

export const python: Language = async (sources, input) => {
  const argv = ['python3', '-I', '-S', '-W', 'ignore', '-c', CHECKER];
  const stdin = JSON.stringify(sources.map(({ path, bytes }) => [path, bytes.toString('base64')]));
  const output = await interpret(argv, stdin, await input.tools(), input.phase.timeoutMs);
  if (typeof output !== 'string') return output;
  return [...output.matchAll(/^error (.*)$/gm)].map(([, it = '']) => JSON.parse(it) as FileError);
};
