/** Takes a VM to the points at which the build copies its memory, and on from there. */
package rebrew.snapshot;
