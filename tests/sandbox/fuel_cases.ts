import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { classes, rebrew, run, runaway, serve } from "./support.ts";

const plenty = { fuel: 1e12, timeMs: 60_000 };

test("fuel, and what racing threads print, are the same in every tier and whenever the collector runs", () => {
  const outcomes = [[], ["-Xint"], ["-Xcomp"], ["-XX:GCStress=5000"]].map((options) => {
    const { stdout, stderr } = rebrew(["--fuel=1e12", "--stats", ...options, "Racer"]);
    return { stdout, fuel: JSON.parse(stderr).fuel };
  });
  assert.ok(outcomes[0].fuel > 4e6);
  assert.deepEqual(outcomes, Array(outcomes.length).fill(outcomes[0]));
});

test("fuel does not depend on how long downloads take", async () => {
  let delay = 0;
  const { origin } = await serve(({ url = "" }, response) => {
    const name = readdirSync(classes).find((file) => `/${file}` === url);
    setTimeout(() => response.writeHead(name ? 200 : 404).end(name && readFileSync(`${classes}/${name}`)), delay);
  });
  const race = async () => {
    const { stdout, usage } = await run({ classpath: [`${origin}/`], main: "Racer", limits: plenty });
    return [stdout, usage.fuel];
  };
  const quick = await race();
  delay = 30;
  assert.deepEqual(await race(), quick);
});

test("a program runs on exactly the fuel that it uses, and not on one less", async () => {
  const probe = (fuel: number, request = "assertions") =>
    run({ classpath: [classes], main: "Probe", args: [request], limits: { ...plenty, fuel } });
  const { fuel } = (await probe(plenty.fuel)).usage;
  assert.equal((await probe(fuel)).status, "exited");
  const starved = await probe(fuel - 1);
  assert.deepEqual([starved.status, starved.usage.fuel], ["fuel-limit", fuel - 1]);
  const [little, much] = await Promise.all([probe(plenty.fuel, "copy 1"), probe(plenty.fuel, "copy 9")]);
  assert.equal(much.usage.fuel - little.usage.fuel, (8 << 20) / 16);
});

test("the fuel limit holds in finally, a shutdown hook and a class initialiser", async () => {
  for (const way of ["finally", "hook", "initialiser"]) {
    const { status, stdout } = await runaway(way, { limits: { ...plenty, fuel: 5e6 } });
    assert.deepEqual([status, stdout], ["fuel-limit", "started\n"]);
  }
  const { status, stderr } = rebrew(["--fuel=5000000", "Runaway", "finally"]);
  assert.deepEqual([status, stderr], [124, "rebrew: the fuel limit of 5000000 was reached\n"]);
});
