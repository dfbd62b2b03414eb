/** Java's side of the host gate: files, denials and messages, over a few natives. */
package rebrew.host;
