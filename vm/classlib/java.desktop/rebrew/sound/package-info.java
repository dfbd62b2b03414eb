/** Sound, decoded in Java and played by the page. */
package rebrew.sound;
