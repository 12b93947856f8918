// Runs the table's Python. The first message says where things are, and each later one is a request.

import { HOME, NotFetched, startPython } from "./python.js";

const inbox = [];
let wake = () => {};

async function receive() {
  while (!inbox.length) await new Promise((resolve) => (wake = resolve));
  return inbox.shift();
}

onmessage = ({ data }) => {
  inbox.push(data);
  wake();
};

async function run() {
  const { pyodide, kept } = await receive();
  const archive = new URL("python.zip", import.meta.url).href;
  const python = await startPython(
    pyodide,
    archive,
    (bytes) => postMessage({ bytes }),
    () => postMessage({ isFetched: true }),
  );
  const post = (text) => postMessage(JSON.parse(text));
  await python.pyimport("rulec.publishing.page.running").run(HOME, JSON.stringify(kept), receive, post);
}

run().catch((error) => postMessage({ stopped: String(error.message ?? error), isNotFetched: error instanceof NotFetched }));
