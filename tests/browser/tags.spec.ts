// Every way in which a page can ask for an applet. Forms share a page where they can, and so one VM.
import { cabinetOf } from "../web/cabinets.ts";
import { classFile, expect, jarOf, test } from "./site.ts";

const size = 'width="50" height="40"';
const params = (form: string) => `<param name="FORM" value="${form}"><param name="greeting" value="hi">`;
const plugIn = 'classid="clsid:8AD9C840-044E-11D1-B3E9-00805F499D93" codebase="http://installer.invalid/"';
const location = '<param name="code" value="Parameters.class"><param name="codebase" value="classes">';
const inJar = `code="Parameters" codebase="lib" ${size}`;

const forms: Record<string, (form: string) => string> = {
  applet: (form) => `<APPLET CODE=Parameters.class CODEBASE=classes ${size}>${params(form)}No Java here</APPLET>`,
  "object around embed": (form) => `
    <object ${plugIn} ${size}>${location}${params(form)}
      <comment><embed type="application/x-java-applet" code="Parameters.class" codebase="classes" ${size}>
      <noembed>No Java here</noembed></comment></object>`,
  "objects in conditional comments": (form) => `
    <!--[if !IE]> --><object classid="java:Parameters.class" type="application/x-java-applet" ${size}>
      <param name="codebase" value="classes"><!--<![endif]-->
      <object ${plugIn} ${size}>${location}${params(form)}No Java here</object>
    <!--[if !IE]> --></object><!--<![endif]-->`,
  "object around applet": (form) =>
    `<object ${plugIn} ${size}>${location}<applet code="Parameters" codebase="classes">${params(form)}</applet></object>`,
  "java: class id": (form) =>
    `<object classid="java:Parameters.class" codebase="classes\\" ${size}>${params(form)}</object>`,
  "object with a type": (form) =>
    `<object type="application/x-java-applet" ${size}>${location}${params(form)}</object>`,
  embed: (form) => `<embed type="application/x-java-applet;version=1.4" java_code="Parameters" java_codebase="classes/"
    code="Other" form="${form}" greeting="hi" ${size}>`,
  "document.write": (form) =>
    `<script>document.write('<applet code=Parameters codebase=classes ${size}>${params(form)}</applet>')</script>`,
  createElement: (form) => `<script>onload = () => {
    made = Object.assign(document.createElement("applet"), { code: "Parameters", codeBase: "classes", width: 50, height: 40 });
    document.body.appendChild(made).innerHTML = '${params(form)}'; }</script>`,
  "deployJava that no longer loads": (form) => `<script src="/gone/deployJava.js"></script><script>
    if (deployJava.versionCheck("1.6+") && !deployJava.versionCheck("1.9+")) deployJava.runApplet(
      { code: "Parameters", codebase: "classes", width: 50, height: 40 }, { form: "${form}", greeting: "hi" }, "1.6");</script>`,
  "deployJava that loads": (form) => `<script src="/deployJava.js"></script><script>
    deployJava.runApplet({ code: "Parameters", codebase: "classes", width: 50, height: 40 },
      { form: "${form}", greeting: deployJava.getBrowser() }, "1.6");</script>`,
  "plug-in detection": (form) => `<script>
    if (navigator.javaEnabled() && navigator.mimeTypes["application/x-java-applet;version=1.4"].enabledPlugin
        && [...navigator.plugins].some((plugin) => /Java/.test(plugin.name)))
      document.write('<applet code=Parameters codebase=classes ${size}>${params(form)}</applet>')</script>`,
  jnlp_href: (form) =>
    `<applet><param name="jnlp_href" value="lib/a.jnlp"><param name="form" value="${form}"></applet>`,
  cache_archive: (form) =>
    `<applet ${inJar}><param name="cache_archive" value="gone.jar, a.jar">${params(form)}</applet>`,
  zip: (form) => `<applet ${inJar} archive="./a.zip">${params(form)}</applet>`,
  "manifest Class-Path": (form) => `<applet ${inJar} archive="first.jar">${params(form)}</applet>`,
  "a class in the wrong case": (form) =>
    `<applet code="parameters.CLASS" codebase="lib" archive="dos.cab" ${size}>${params(form)}</applet>`,
  "MSZIP cabinet": (form) => `<applet ${inJar}><param name="cabbase" value="mszip.cab">${params(form)}</applet>`,
  "LZX cabinet": (form) => `<applet ${inJar}><param name="cabinets" value="lzx.cab">${params(form)}</applet>`,
};

test.beforeEach(({ page }) => page.addInitScript("RebrewConfig = { callTimeoutMs: Infinity }"));

test("every form of tag gives one applet, with its parameters", async ({ visit, page, site }) => {
  const jar = await jarOf("Parameters.class");
  // The filler puts the class across two blocks.
  const files = { filler: Buffer.from("filler ".repeat(4650)), "Parameters.class": classFile("Parameters") };
  const manifest = { "META-INF\\MANIFEST.MF": Buffer.from("Manifest-Version: 1.0\r\nClass-Path: a.jar\r\n") };
  const served = {
    "/deployJava.js": 'var deployJava = { runApplet() { location = "/install"; }, getBrowser() { return "hi"; } };',
    "/lib/a.jar": jar,
    "/lib/a.zip": jar,
    "/lib/first.jar": cabinetOf(manifest, "stored"),
    "/lib/dos.cab": cabinetOf({ "PARAMETERS.CLASS": classFile("Parameters") }, "stored"),
    "/lib/mszip.cab": cabinetOf(files, "mszip"),
    "/lib/lzx.cab": cabinetOf(files, "lzx"),
    "/lib/a.jnlp": `<jnlp codebase="http://old.invalid/lib"><resources><jar href="a.jar"/></resources>
      <applet-desc main-class="Parameters" ${size}><param name="greeting" value="hi"/></applet-desc></jnlp>`,
  };
  for (const [path, contents] of Object.entries(served)) site.files.set(path, contents);
  await visit.open(
    `${Object.entries(forms)
      .map(([form, markup]) => markup(form))
      .join("\n")}<p>The end</p>`,
  );
  const names = Object.keys(forms);
  await expect.poll(() => visit.output.toSorted()).toEqual(names.map((form) => `${form}: hi 50x40`).sort());
  expect(await page.evaluate("[document.applets.length, document.embeds.length]")).toEqual([names.length, 2]);
  expect(await page.locator("body").innerText()).not.toContain("No Java here");

  await expect.poll(() => page.evaluate("made.state")).toBe("running");
  expect(await page.evaluate('made.getParameter("form")')).toBe("createElement");
  await page.evaluate("void document.body.removeChild(made)");
  await expect.poll(() => page.evaluate("made.state")).toBe("stopped");
});

test("an unclosed tag gives the page back, and a closed one hides its text", async ({ visit, page }) => {
  const open = (form: string) => `<applet code=Parameters codebase=classes ${size}>${params(form)}`;
  await visit.open(`<table><tr><td>${open("closed")}No Java here</applet></td><td>${open("cell")}A caption</td></table>
    ${open("first")}<p>Between</p>${open("last")}<p>The rest</p>`);
  await expect
    .poll(() => visit.output.toSorted())
    .toEqual(["cell", "closed", "first", "last"].map((form) => `${form}: hi 50x40`));
  await expect(page.locator("body")).toHaveText(/^\s*A caption\s+Between\s+The rest\s*$/, { useInnerText: true });
});

test("each script that the parser runs finds the applets above it", async ({ visit, page }) => {
  const count = "<script>counts.push(document.applets.length)</script>";
  const applet = `<applet code=Parameters codebase=classes ${size}>${params("early")}`;
  await visit.open(`<script>counts = []</script>${count}<p>Text</p>${count}${applet}${count}</applet> ${count}
    <div id=later></div><script>later.innerHTML = '<p>${applet}</applet> </p>'</script>${count}`);
  expect(await page.evaluate("counts")).toEqual([0, 0, 0, 1, 2]);
});

test("a script finds the applet that it has just written, and may keep it", async ({ visit, page }) => {
  const source = `code=Parameters codebase=classes ${size}`;
  await visit.open(`<script>
    document.write('<applet name=first ${source}>');
    document.writeln('${params("applet")}', "</applet>");
    kept = [document.first];
    document.write('<object id=second ${plugIn} ${size}>${location}<object classid="java:Parameters"></object>');
    kept.push(document.getElementById("second"));
    document.write('${params("object")}</object>');
    deployJava.runApplet({ name: "third", code: "Parameters", codebase: "classes" }, { form: "deployJava" });
    kept.push(document.applets[2]);
    </script><p>The rest</p>`);
  const forms = await page.evaluate('kept.map((applet) => applet.getParameter("form"))');
  expect(forms).toEqual(["applet", "object", "deployJava"]);
  await expect(page.getByText("The rest")).toBeVisible();
});

test("a page gives the same parameters however it was saved", async ({ visit, page, site }) => {
  const source = (form: string, head = "") => `${head}<script src="/rebrew/rebrew.js"></script>
<applet code="Parameters"
  codebase="classes" ${size}>
<param name="form" value="${form}">
<param name="greeting" value="
grüß dich
">
</applet>\n`;
  const saved = {
    bom: Buffer.from(source("bom", "\ufeff")),
    crlf: Buffer.from(source("crlf", '<meta charset="utf-8">').replaceAll("\n", "\r\n")),
    latin1: Buffer.from(
      source("latin1", '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">'),
      "latin1",
    ),
    utf16: Buffer.from(source("utf16", "\ufeff"), "utf16le"),
  };
  // A frame that is slow to come would be taken to have scripts, and its applet would leave the Worker.
  await page.addInitScript("performance.now = () => 0");
  for (const [name, bytes] of Object.entries(saved)) site.files.set(`/${name}.html`, bytes);
  await visit.open(
    Object.keys(saved)
      .map((name) => `<iframe src="${name}.html"></iframe>`)
      .join(""),
  );
  await expect
    .poll(() => visit.output.toSorted())
    .toEqual(Object.keys(saved).map((name) => `${name}: grüß dich 50x40`));
  expect(page.workers()).toHaveLength(1);
});

test("java_arguments sets properties, and codebase_lookup keeps to the archives", async ({ visit, page, site }) => {
  site.files.set("/classes/a.jar", await jarOf("Parameters.class"));
  const options = '<param name="java_arguments" value="-Xmx64m -Dgame.level=&quot;very hard&quot; -XX:+UseG1GC">';
  await visit.open(`
    <applet code="Parameters" codebase="classes" ${size}>${params("a")}${options}<param name="property" value="game.level"></applet>
    <applet code="Greeter" codebase="classes" archive="a.jar">${options}<param name="codebase_lookup" value="false"></applet>`);
  await visit.printed("a: hi 50x40 very hard");
  await expect(page.getByRole("alert")).toContainText("a.jar has no Greeter.class");
  expect(site.requests).not.toContain("/classes/Greeter.class");
});
