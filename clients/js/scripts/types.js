// Writes src/schema.ts from the JSON Schemas of the engine.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

const SCHEMAS = new URL("../../../schemas/", import.meta.url);
export const TYPES = new URL("../src/schema.ts", import.meta.url);

/** One part of a schema, as the library understands it. */
function plainer(schema) {
  if (schema?.prefixItems) {
    const { prefixItems, ...rest } = schema;
    return { ...rest, items: prefixItems, maxItems: prefixItems.length };
  }
  if (schema?.allOf?.every((case_) => case_.if)) {
    const { allOf, ...rest } = schema;
    const sometimes = allOf.map((case_) => case_.then.properties);
    return { ...rest, properties: Object.assign({}, ...sometimes, rest.properties) };
  }
  const isAnyObject = schema?.type === "object" && !schema.properties;
  return isAnyObject ? { additionalProperties: true, ...schema } : schema;
}

function read(file) {
  const schema = JSON.parse(readFileSync(new URL(file, SCHEMAS), "utf8"), (_, one) => plainer(one));
  // Else a type is named after the first result that refers to it.
  const prefix = ["engine.json", "view.json"].includes(file) ? "" : `${schema.title} `;
  for (const [name, one] of Object.entries(schema.$defs ?? {})) {
    if (one.properties || prefix) one.title ??= prefix + name[0].toUpperCase() + name.slice(1);
  }
  return schema;
}

const record = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const definition = (name) => ({ $ref: `engine.json#/$defs/${name}` });

export function generate() {
  const methods = read("engine.json").$defs.request.properties.method.enum.map((name) => [
    name,
    record({ params: definition(`${name}.params`), result: definition(`${name}.result`) }),
  ]);
  const root = record({ methods: record(Object.fromEntries(methods)), error: definition("error") });
  return compile(root, "Protocol", {
    bannerComment: "// Generated from schemas/ by `npm run types`. Do not edit.",
    additionalProperties: false,
    cwd: fileURLToPath(SCHEMAS),
    $refOptions: {
      resolve: { http: false, file: { read: ({ url }) => read(url.split("/").pop()) } },
    },
    style: { printWidth: 100, bracketSpacing: true },
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(TYPES, await generate());
