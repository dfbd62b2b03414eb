/**
 * AWT on software rasters. Each heavyweight component draws on a Layer of its own, so a Graphics stays valid in any
 * thread however components move or overlap. The Presenter clips and stacks the layers of a window into its Surface,
 * a canvas on the page, and Pointer, Keyboard and Focus turn the page's input into AWT events.
 *
 * <p>Locks are taken in this order: the AWT tree lock, the Presenter's frame lock, a widget, Layer.GEOMETRY.
 */
package rebrew.awt;
