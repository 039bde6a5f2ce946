const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const STORY_FILES = "**/*.{yaml,yml,json,md,markdown,txt,text,fountain,spmd,nwd,ink,twee,tw,twee2,tw2,html,htm,Ink,YAML,YML,MD,TXT}";

let client;
let restarts = Promise.resolve();

async function start(outputChannel) {
  const settings = vscode.workspace.getConfiguration("storylint");
  const trusted = vscode.workspace.isTrusted;
  const command = settings.get("path") || "storylint";
  // Even the user's own settings may be relative paths, which must not lead into a workspace that is not trusted.
  const options = trusted ? {} : { cwd: os.homedir() };
  const rulesDirs = trusted ? settings.get("rulesDirs") : [];
  client = new LanguageClient(
    "storylint",
    { command, args: ["lsp"], options },
    {
      documentSelector: [{ scheme: "file", pattern: STORY_FILES }],
      initializationOptions: { rulesDirs },
      outputChannel,
    },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not start "${command}". Install storylint, or set storylint.path.`);
  }
}

async function deactivate() {
  if (client?.isRunning()) {
    // A server that is slow to stop is ended by the client, and must not keep the next from starting.
    await client.stop().catch(() => {});
  }
}

function activate(context) {
  const outputChannel = vscode.window.createOutputChannel("storylint");
  const restart = () => (restarts = restarts.then(deactivate).then(() => start(outputChannel)));
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("storylint.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("storylint") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate };
