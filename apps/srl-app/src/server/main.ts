// The `srl-app` command.

import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./serve.js";

const USAGE = "usage: srl-app [--port N]\nServes the web app on loopback. The default port is $PORT, or else 5317.";

function chosenPort(): number {
  try {
    const { values } = parseArgs({ options: { port: { type: "string" }, help: { type: "boolean", short: "h" } } });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const port = values.port ?? (process.env.PORT || "5317");
    if (/^\d+$/.test(port) && Number(port) < 2 ** 16) return Number(port);
    throw new Error(`the port must be a number from 0 to 65535, not ${port}`);
  } catch (error) {
    console.error(`srl-app: ${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const port = chosenPort();
try {
  const address = await serve(fileURLToPath(new URL("../site", import.meta.url)), port);
  if (port !== 0 && Number(address.port || 80) !== port) console.error(`Port ${port} is in use, so another was taken.`);
  console.log(`Markov Logic is at ${address} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`srl-app: ${(error as Error).message}`);
  process.exitCode = 1;
}
