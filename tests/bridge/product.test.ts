// The built product. One file, so that the Java programs are compiled once.
import "./command_cases.ts";
import "./library_cases.ts";
