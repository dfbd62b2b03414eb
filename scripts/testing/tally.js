// Counts results across test suites.

export class Tally {
  passed = 0;
  failed = 0;

  /**
   * @param {string} name
   * @param {string | undefined} fault what went wrong, if anything did
   */
  record(name, fault) {
    if (fault === undefined) {
      this.passed++;
      return;
    }
    this.failed++;
    console.log(`FAILED ${name}\n${fault.trimEnd().replace(/^/gm, "    ")}`);
  }

  /**
   * Adds the counts of another runner. If it failed with no test to blame, that is a failure too.
   * @param {string} name
   * @param {number} passed
   * @param {number} failed
   * @param {import("../lib/process.js").Outcome} outcome
   */
  add(name, passed, failed, { code, stdout, stderr }) {
    this.passed += passed;
    if (code === 0 && failed === 0) return;
    this.record(name, `${stdout}${stderr}`);
    this.failed += Math.max(failed - 1, 0);
  }

  /** Prints the closing line and sets the exit code. */
  finish() {
    console.log(`${this.passed} passed, ${this.failed} failed`);
    if (this.failed > 0 || this.passed === 0) process.exitCode = 1;
  }
}
