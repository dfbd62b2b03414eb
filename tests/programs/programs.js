// Programs from Debian's packages, each with a script or a job of ours to run.
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { digest, digestFiles, filesUnder } from "../../scripts/lib/files.js";
import { cacheFolder, root } from "../../scripts/lib/paths.js";
import { Failure } from "../../scripts/lib/process.js";
import { unpackedPackage } from "../../scripts/setup/debian.js";
import { compileEach, verdictOf } from "../../scripts/testing/javac.js";

/**
 * @typedef {object} Program
 * @property {string} [packages]
 * @property {string} [jars] names in Debian's folder of jars, with no version
 * @property {string} [job] a class of jobs/, which is the main class
 * @property {string[]} args options, the main class unless there is a job, and its arguments
 */

/** @param {string} name */
const script = (name) => join(root, "tests/programs/scripts", name);
const javaSources = filesUnder(join(root, "tests/bench/bench"), ".java");

/** @type {Record<string, Program>} */
const programs = {
  javac: { job: "Compile", args: ["javac", ...javaSources] },
  ecj: {
    packages: "libeclipse-jdt-core-java",
    jars: "eclipse-jdt-core",
    job: "Compile",
    args: ["ecj", "-17", "-nowarn", "-proc:none", ...javaSources],
  },
  rhino: {
    packages: "librhino-java",
    jars: "js",
    args: ["org.mozilla.javascript.tools.shell.Main", "-version", "200", script("spreadsheet.js")],
  },
  jython: {
    packages: `jython libantlr3-runtime-java libasm-java libguava-java libicu4j-java libjffi-java libjline2-java
      libjnr-constants-java libjnr-ffi-java libjnr-posix-java`,
    jars: "jython antlr3-runtime asm asm-commons asm-util guava icu4j jffi jline2 jnr-constants jnr-ffi jnr-posix",
    args: ["-Dpython.cachedir.skip=true", "org.python.util.jython", script("timetable.py")],
  },
  clojure: {
    packages: "libclojure-java libcore-specs-alpha-clojure libspec-alpha-clojure",
    jars: "clojure core.specs.alpha spec.alpha",
    args: ["clojure.main", script("library.clj")],
  },
  groovy: { packages: "groovy", jars: "groovy-all", args: ["groovy.ui.GroovyMain", script("Invoices.groovy")] },
  beanshell: { packages: "libbsh-java", jars: "bsh", args: ["bsh.Interpreter", script("warehouse.bsh")] },
  jruby: { packages: "jruby", jars: "jruby-core", args: ["org.jruby.Main", "--disable-gems", script("election.rb")] },
  scala: {
    packages: "scala scala-library scala-xml",
    jars: "scala-compiler scala-library scala-reflect scala-xml_2.11",
    job: "Compile",
    args: ["scalac", "-usejavacp", "-nobootcp", script("Algebra.scala")],
  },
  h2: { packages: "libh2-java", jars: "h2", job: "Ledger", args: [] },
  lucene: {
    packages: "liblucene8-java",
    jars: "lucene-core lucene-analyzers-common lucene-queryparser",
    job: "Search",
    args: [],
  },
  guava: { packages: "libguava-java", jars: "guava", job: "Dependencies", args: [] },
  gson: { packages: "libgoogle-gson-java", jars: "gson", job: "Catalogue", args: [] },
};

/** What Rebrew must be allowed, for the programs to see their working folder, scripts and sources. */
export const grants = ["--allow-read=.", `--allow-read=${join(root, "tests")}`];

/** @param {string[]} filters parts of names; with none, every program */
export const programNames = (filters) =>
  Object.keys(programs).filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));

/** @param {Program} program */
async function jarsOf({ packages, jars }) {
  if (!packages || !jars) return [];
  const folder = join(await unpackedPackage(...packages.split(/\s+/)), "usr/share/java");
  return jars.split(" ").map((jar) => {
    const file = readdirSync(folder).find((name) => name.replace(/(-[\d.]+)?\.jar$/, "") === jar);
    if (!file) throw new Failure(`${folder} has no ${jar}.jar`);
    return join(folder, file);
  });
}

/**
 * Fetches a program, compiles its job, and returns the arguments for `java`.
 * @param {string} name
 */
export async function launchOf(name) {
  const { job, args } = programs[name];
  const jars = await jarsOf(programs[name]);
  if (!job) return ["-cp", jars.join(delimiter), ...args];
  const source = join(root, "tests/programs/jobs", `${job}.java`);
  const folder = join(cacheFolder, "programs", digest(digestFiles([source]), ...jars));
  // Debian's jars name others that are not there, and were compiled against annotations that they do not need.
  const lint = ["-Xlint:all,-path,-classfile", "-Werror"];
  const compilation = { folder, args: [...lint, "-cp", [folder, ...jars].join(delimiter), source] };
  await compileEach([compilation]);
  const { compiled, messages } = verdictOf(compilation);
  if (!compiled) throw new Failure(messages);
  return ["-cp", [folder, ...jars].join(delimiter), job, ...args];
}
