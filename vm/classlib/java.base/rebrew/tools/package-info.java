/** What the `rebrew` command runs to look into a jar. Classes are read as files, so none of their code runs. */
package rebrew.tools;
