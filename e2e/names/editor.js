// Asks TypeScript's language service what an editor would show, in the current folder: for each path of kinds.json in
// the types under gen/, and for each /*hover*/ and error in use.ts. It writes the answers to view.json.
import { readFileSync, writeFileSync } from "node:fs";
import ts from "typescript";

const kinds = JSON.parse(readFileSync("kinds.json", "utf8"));
const moduleOf = (kind) => `gen/${kind.Group}/${kind.Version}.ts`;
const options = { strict: true, exactOptionalPropertyTypes: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es5.d.ts"], types: [] };
const service = ts.createLanguageService({
  getCompilationSettings: () => options,
  getScriptFileNames: () => ["use.ts", ...new Set(kinds.map(moduleOf))],
  getScriptVersion: () => "1",
  getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ""),
  getCurrentDirectory: ts.sys.getCurrentDirectory,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  readFile: ts.sys.readFile,
  fileExists: ts.sys.fileExists,
});
const program = service.getProgram();
const checker = program.getTypeChecker();

// objectIn goes through lists and maps.
function objectIn(type) {
  type = type.getNonNullableType();
  if (checker.isArrayType(type)) return objectIn(checker.getTypeArguments(type)[0]);
  const values = type.getProperties().length === 0 && type.getStringIndexType();
  return values ? objectIn(values) : type;
}

const paths = {};
function walk(path, type, fields) {
  const alternatives = type.isUnion() ? type.types : [type];
  for (const field of fields) {
    const properties = alternatives.flatMap((alternative) => alternative.getProperty(field.Key) ?? []);
    const property = properties.find((p) => !(checker.getTypeOfSymbol(p).getNonNullableType().flags & ts.TypeFlags.Never));
    if (!property) continue;
    const inner = field.Fields.length > 0 ? objectIn(checker.getTypeOfSymbol(property)) : undefined;
    paths[`${path}.${field.Key}`] = {
      description: ts.displayPartsToString(property.getDocumentationComment(checker)),
      deprecated: property.getJsDocTags(checker).some((tag) => tag.name === "deprecated"),
      type: inner && checker.typeToString(inner),
    };
    if (inner) walk(`${path}.${field.Key}`, inner, field.Fields);
  }
}
for (const kind of kinds) {
  const exported = checker.tryGetMemberInModuleExports(kind.Kind, checker.getSymbolAtLocation(program.getSourceFile(moduleOf(kind))));
  walk(`${kind.Group}/${kind.Version}/${kind.Kind}`, checker.getDeclaredTypeOfSymbol(exported), kind.Fields);
}

const marks = [...readFileSync("use.ts", "utf8").matchAll(/\/\*hover\*\//g)];
const hovers = marks.map((mark) => ts.displayPartsToString(service.getQuickInfoAtPosition("use.ts", mark.index - 1).displayParts));
const errors = service.getSemanticDiagnostics("use.ts").map((fault) => ts.flattenDiagnosticMessageText(fault.messageText, "\n"));
writeFileSync("view.json", JSON.stringify({ paths, hovers, errors }));
