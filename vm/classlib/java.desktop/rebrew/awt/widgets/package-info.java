/**
 * AWT's widgets and menus, which draw themselves in a classic look with the measures of Windows, where most applets
 * were laid out. A widget keeps its own copy of what it shows, guarded by its monitor, and reports the visitor's
 * changes to its target on the event thread with that monitor released.
 */
package rebrew.awt.widgets;
