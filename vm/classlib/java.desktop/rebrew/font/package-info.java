/** Java's handles on FreeType, which draws glyphs, and on HarfBuzz, which places them. */
package rebrew.font;
