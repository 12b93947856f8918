// Colours text with the engine that VS Code uses. As a program: JSON texts in, their tokens out.
const fs = require("node:fs");
const path = require("node:path");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");
const manifest = require("../package.json");

const { scopeName, path: grammarPath } = manifest.contributes.grammars[0];
const file = path.join(__dirname, "..", grammarPath);
const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const grammar = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file),
}).loadGrammar(scopeName);

/** For each line, a [text, innermost scope] pair for each token. */
async function scopes(text) {
  const loaded = await grammar;
  let state = textmate.INITIAL;
  return text.split("\n").map((line) => {
    const { tokens, ruleStack } = loaded.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)]);
  });
}

module.exports = { scopes };

if (require.main === module) {
  Promise.all(JSON.parse(fs.readFileSync(0, "utf8")).map(scopes)).then((all) =>
    console.log(JSON.stringify(all)),
  );
}
