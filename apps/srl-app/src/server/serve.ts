// A static server on loopback. It lists the site's files once, and a request can only name one on that list.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { contentSecurityPolicy } from "./policy.js";

const HOST = "127.0.0.1";
const NEARBY_PORTS = 10;

/** Serves `folder` on `port`, or else on a free port, and gives the address. */
export async function serve(folder: string, port: number): Promise<URL> {
  const files = sirv(folder, { etag: true });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", `${contentSecurityPolicy}; frame-ancestors 'none'`);
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cache-Control", "no-cache");
    // Nothing here is worth fetching in parts, and sirv throws on a range that runs backwards.
    delete request.headers.range;
    if (request.method === "GET" || request.method === "HEAD") files(request, response);
    else response.writeHead(405, { Allow: "GET, HEAD" }).end();
  });
  // Browsers keep saved work by port, so the next ports in order are likelier to find it again than a random one.
  for (let next = port; ; next++) {
    try {
      await once(server.listen(next < Math.min(port + NEARBY_PORTS, 2 ** 16) ? next : 0, HOST), "listening");
      return new URL(`http://${HOST}:${(server.address() as AddressInfo).port}/`);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}
