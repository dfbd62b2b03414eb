/** What stands behind the module's compile and disassemble: javac, kept warm, and an assembler for Jasmin's syntax. */
package rebrew.compiler;
