/**
 * ESLint listeners that put each import to `objectionTo(source, way)`, and report what it returns.
 * The way is `value`, `type` or `lazy`.
 */
export function onImports(context, objectionTo) {
  function check(node, way) {
    if (typeof node?.value !== 'string') return;
    const message = objectionTo(node.value, way);
    if (message) context.report({ node, message });
  }
  const declaration = (node) =>
    check(node.source, (node.importKind ?? node.exportKind) === 'type' ? 'type' : 'value');
  return {
    ImportDeclaration: declaration,
    ExportNamedDeclaration: declaration,
    ExportAllDeclaration: declaration,
    ImportExpression: (node) => check(node.source, 'lazy'),
    TSImportType: (node) => check(node.source, 'type'),
  };
}
