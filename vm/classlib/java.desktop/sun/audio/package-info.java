/** The sound classes of JDK 1.0 to 8. Bytes with no header are 8,000 mu-law samples a second. */
package sun.audio;
