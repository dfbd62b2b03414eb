/** What the Toolkit's and ImageIO's decoders share: JPEG through its plug-in, and the limit on an image's size. */
package rebrew.image;
