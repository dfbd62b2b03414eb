import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { probe, serve } from "./support.ts";

const other = await serve((_, response) => response.end("other"));
const granted = await serve(async (request, response) => {
  const redirects: Record<string, string> = { "/near": "/page", "/far": `${other.origin}/page`, "/loop": "/loop" };
  const path = request.url ?? "";
  if (path in redirects) {
    response.writeHead(302, { location: redirects[path] }).end();
  } else if (path === "/echo") {
    response.setHeader("Content-Type", "text/x-echo");
    response.end(`${request.method} ${request.headers["x-note"]} ${await text(request)}`);
  } else if (path === "/framing") {
    response.end(`${request.headers.host} ${request.headers["content-length"]} ${await text(request)}`);
  } else if (path === "/cut") {
    response.writeHead(200, { "content-length": 100 }).write("part", () => response.destroy());
  } else if (path !== "/silent") {
    response.writeHead(path === "/page" ? 200 : 404).end("page");
  }
});

const denied = (host: string) => new RegExp(`^SecurityException: Connecting to .* --allow-net=${host} `);

test("the network is denied by default, and sockets, processes and native libraries always", async () => {
  const { denials } = await probe({}, [
    [`get ${other.origin}/page`, denied(other.host)],
    ["process no-such-program", /^SecurityException: Starting the process no-such-program is denied/],
    ["library no-such-library", /^SecurityException: Loading the native library no-such-library is denied/],
    ["address example.invalid", "240.0.0.1"],
  ]);
  assert.deepEqual(
    denials.map(({ action }) => action),
    ["net", "process", "library"],
  );
  const sockets = [`socket ${other.port}`, "serverSocket", "datagram", "channel", "selector"];
  await probe(
    { policy: { net: [other.host] } },
    sockets.map((request) => [request, /^SecurityException: Opening .* no option allows sockets/]),
  );
  assert.deepEqual(other.requests, []);
});

test("a grant opens that port, and no redirect leads to another", async () => {
  const { denials } = await probe({ policy: { net: [granted.host] } }, [
    [`get ${granted.origin}/page`, "page"],
    [`get ${granted.origin}/near`, "page"],
    [`post ${granted.origin}/echo`, "text/x-echo POST hello a=1"],
    [`status ${granted.origin}/far`, `302 ${other.origin}/page`],
    [`get ${granted.origin}/far`, denied(other.host)],
    [`get http://${granted.host}@${other.host}/page`, denied(other.host)],
  ]);
  assert.deepEqual(denials, [{ action: "net", target: `${other.origin}/page` }]);
  assert.deepEqual(other.requests, []);
});

test("a grant of a host opens all its ports", async () => {
  await probe({ policy: { net: ["127.0.0.1"] } }, [[`get ${granted.origin}/far`, "other"]]);
});

test("a request that fails names its URL and the cause", async () => {
  await probe({ policy: { net: [granted.origin] } }, [
    [`get ${granted.origin}/missing`, `FileNotFoundException: ${granted.origin}/missing`],
    [`get ${granted.origin}/loop`, /^IOException: .*\/loop: redirected more than 20 times/],
    [`get ${granted.origin}/cut`, /^IOException: .*\/cut/],
    [`status ${granted.origin}/silent`, "SocketTimeoutException: Read timed out"],
  ]);
});

test("a program cannot name another host in a header, or change how its request is framed", async () => {
  const headers = [
    "Host other.invalid",
    "Content-Length 2",
    "Content-Length 9",
    "Transfer-Encoding chunked",
    "Connection Upgrade",
    "Keep-Alive 300",
    "Upgrade websocket",
    "Expect 100-continue",
  ];
  await probe(
    { policy: { net: [granted.host] } },
    headers.map((header) => [`header ${granted.origin}/framing ${header}`, `null ${granted.host} 3 a=1`]),
  );
});
