/** Joins Java2D's pipeline to the pixel loops of vm/graphics. */
package rebrew.java2d;
