import fs from "node:fs";
import process from "node:process";
import Ajv from "ajv";

for (const group of process.argv.slice(2)) {
  const schema = JSON.parse(fs.readFileSync(`gen/${group}.example.com/thing_v1.json`, "utf8"));
  const validate = new Ajv({ strict: false, validateFormats: false, allErrors: true, inlineRefs: false, code: { optimize: false } }).compile(schema);
  for (const line of fs.readFileSync(`${group}.jsonl`, "utf8").trim().split("\n")) {
    if (!validate(JSON.parse(line))) {
      throw new Error(validate.errors.map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`).join("\n"));
    }
  }
}
