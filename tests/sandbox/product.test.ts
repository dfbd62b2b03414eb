// The module and the command, as built in dist/. One file, so that the Java programs are compiled once.
import "./command_cases.ts";
import "./files_cases.ts";
import "./fuel_cases.ts";
import "./imports_cases.ts";
import "./limits_cases.ts";
import "./module_cases.ts";
import "./network_cases.ts";
import "./pool_cases.ts";
