import assert from "node:assert/strict";
import { test } from "node:test";
import { readDescription, readJavaArguments } from "../../web/page/description.ts";
import { describeApplet } from "../../web/page/jnlp.ts";
import { withScript } from "../../web/serve/with_script.ts";

const page = "https://site.test/games/page.html";
const read = (attributes: Record<string, string>) => readDescription(Object.entries(attributes), [], page);

test("archives are listed in any of the old ways", () => {
  const { archives } = read({
    code: "A",
    cabbase: "e.cab",
    archive: "my c.jar d.zip",
    cache_archive_ex: "a.jar;preload;1.0,b.jar",
  });
  assert.deepEqual(
    archives.map(({ pathname }) => pathname.slice("/games/".length)),
    ["a.jar", "b.jar", "my%20c.jar", "d.zip", "e.cab"],
  );
});

test("mixed content is named, unless it is the site's own", () => {
  assert.throws(
    () => read({ code: "A", codebase: "http://other.test/" }),
    /mixed content.*Change the address to https/,
  );
  assert.equal(read({ code: "A", codebase: "http://site.test/lib" }).codeBase.href, "https://site.test/lib/");
});

test("java_arguments cannot change the sandbox", () => {
  assert.deepEqual(readJavaArguments('-Xmx4g -ea -Da="b c" -Djava.security.manager=x -Drebrew.files=true -server'), {
    properties: { a: "b c" },
    heapMb: 1536,
    assertions: true,
  });
});

function fromJnlp(files: Record<string, Uint8Array>, parameters: Record<string, string> = {}) {
  const load = async ({ pathname }: URL) => files[pathname] ?? Promise.reject(new Error(`no ${pathname}`));
  return describeApplet([], Object.entries({ jnlp_href: "app/a.jnlp", ...parameters }), page, load);
}

test("a JNLP file gives the class, the archives and the parameters", async () => {
  const main = `<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<!-- <jar href="no.jar"/> -->
    <jnlp codebase="lib"><resources os="Windows"><jar href="native.jar"/></resources>
      <resources><j2se max-heap-size="128m"/><jar href="b.jar"/><jar href='a.jar' main="true"/>
        <property name="jnlp.level" value="a b"/><extension href="../more.jnlp"/></resources>
      <applet-desc main-class="p.A" width="9"><param name="Title" value="é &amp; &#x3c;"/><param name="own" value="no"/>`;
  const more = '<jnlp><resources><jar href="c.jar"/><extension href="more.jnlp"/></resources></jnlp>';
  const files = { "/games/app/a.jnlp": Buffer.from(main, "latin1"), "/games/app/more.jnlp": Buffer.from(more) };
  const { className, archives, parameters } = await fromJnlp(files, { OWN: "yes" });
  assert.equal(className, "p.A");
  assert.deepEqual(
    archives.map(({ pathname }) => pathname),
    ["/games/app/lib/a.jar", "/games/app/lib/b.jar", "/games/app/c.jar"],
  );
  assert.deepEqual([parameters.get("title"), parameters.get("own"), parameters.get("width")], ["é & <", "yes", "9"]);
  assert.deepEqual(readJavaArguments(parameters.get("java_arguments")), {
    properties: { "jnlp.level": "a b" },
    heapMb: 128,
  });
  assert.equal((await fromJnlp({}, { jnlp_embedded: btoa('<jnlp><applet-desc main-class="B">') })).className, "B");
});

test("a JNLP file of another origin grants its applet nothing beyond that origin", async () => {
  const jnlp = (resources: string) =>
    Buffer.from(`<jnlp><resources><jar href="a.jar"/>${resources}</resources>
      <applet-desc main-class="A"><param name="mayscript" value="true"/></applet-desc></jnlp>`);
  const foreign = { jnlp_href: "https://stranger.test/a.jnlp" };
  const plain = { "/a.jnlp": jnlp(""), "/games/app/a.jnlp": jnlp("") };
  assert.equal((await fromJnlp(plain)).mayScript, true);
  assert.equal((await fromJnlp(plain, foreign)).mayScript, false);
  assert.equal((await fromJnlp(plain, { ...foreign, mayscript: "" })).mayScript, true);

  const extension = '<extension href="https://stranger.test/a.jnlp"/>';
  const extended = Buffer.from(`<jnlp><resources>${extension}</resources><applet-desc main-class="A"/></jnlp>`);
  assert.equal((await fromJnlp({ ...plain, "/games/app/a.jnlp": extended })).mayScript, false);

  const reaching = jnlp(`<jar href="${new URL("b.jar", page)}"/><extension href="${new URL("app/a.jnlp", page)}"/>`);
  const { archives, mayScript } = await fromJnlp({ ...plain, "/a.jnlp": reaching }, foreign);
  assert.deepEqual([archives.map(String), mayScript], [["https://stranger.test/a.jar"], false]);
});

test("a JNLP file that is no use is named, unless the tag can do without it", async () => {
  await assert.rejects(fromJnlp({ "/games/app/a.jnlp": Buffer.from("<html>") }), /a\.jnlp is not a JNLP file/);
  await assert.rejects(fromJnlp({ "/games/app/a.jnlp": Buffer.from("<jnlp>") }), /has no <applet-desc>/);
  assert.equal((await fromJnlp({}, { code: "C", archive: "c.jar" })).className, "C");
});

test("a tag of a million attributes does not hold up its page", () => {
  const page = `<script ${"src=".repeat(1_000_000)}>`;
  assert.equal(`${withScript(Buffer.from(page), "/r.js")}`, `<script src="/r.js"></script>${page}`);
});

test("a page gets the script after its doctype, in its own encoding", () => {
  const script = '<script src="/r.js"></script>';
  const encodings = {
    latin1: (text: string) => Buffer.from(text, "latin1"),
    marked: (text: string) => Buffer.from(`\ufeff${text}`),
    little: (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
    big: (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  };
  for (const encode of Object.values(encodings)) {
    for (const prologue of ["", "<!-- saved -->\r\n<!DOCTYPE html>", '<?xml version="1.0"?><!doctype x>']) {
      assert.deepEqual(withScript(encode(`${prologue}<p>é`), "/r.js"), encode(`${prologue}${script}<p>é`));
    }
    const ready = encode("<script src=lib/rebrew.js></script>");
    assert.deepEqual(withScript(ready, "/r.js"), ready);
  }
});
