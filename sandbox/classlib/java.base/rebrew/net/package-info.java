/** HTTP(S) through the host gate, for URL connections and for the applet loader. */
package rebrew.net;
