/**
 * Classes that the old browsers and plug-ins had. An applet's class loader defines its own copies of them, under the
 * names that rebrew.applet.StandIns lists, so they have no more authority than the applet.
 */
package rebrew.legacy;
