/** Runs at build time, on `java`: compiles our sources, merges them into the JDK's classes and writes the chunks. */
package rebrew.packer;
