const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findProgram, whyNot } = require("./program");

let client;
let output;
let restarts = Promise.resolve();

async function start() {
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  const program = findProgram(
    vscode.workspace.getConfiguration("rulec").get("path"),
    folders.map((folder) => folder.uri.fsPath),
  );
  const problem = await whyNot(program);
  if (problem) {
    vscode.window.showErrorMessage(`rulec: ${problem}`, "Open the setting").then((wanted) => {
      if (wanted) vscode.commands.executeCommand("workbench.action.openSettings", "rulec.path");
    });
    return;
  }
  // The server itself asks for card tables and deck lists.
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "rulec" }));
  // Windows looks for a program in the working folder first, so that must not be the open one.
  const server = { command: program, args: ["lsp"], options: { cwd: os.homedir() } };
  client = new LanguageClient("rulec", server, { documentSelector, outputChannel: output });
  await client.start();
}

async function deactivate() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

function restart() {
  restarts = restarts
    .then(deactivate)
    .then(start)
    .catch((error) => output.error(error));
  return restarts;
}

function activate(context) {
  output = vscode.window.createOutputChannel("rulec", { log: true });
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("rulec.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("rulec.path")) restart();
    }),
  );
  return restart();
}

module.exports = { activate, deactivate };
