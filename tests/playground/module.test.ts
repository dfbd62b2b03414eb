// One file, so that javac starts once.
import "./compile_cases.ts";
import "./debug_cases.ts";
import "./example_cases.ts";
