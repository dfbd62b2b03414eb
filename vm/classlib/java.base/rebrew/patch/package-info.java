/** The annotations by which a class of ours changes single members of one of the JDK's. */
package rebrew.patch;
