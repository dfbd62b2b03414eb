/** What programs used of the JPEG classes of JDK 1.2 to 8, on ImageIO's codec. */
package com.sun.image.codec.jpeg;
