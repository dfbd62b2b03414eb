/**
 * What the plug-in did inside Java: loading applets, their stub and context, and their life cycle. A VM serves one
 * page and code base. Applets with the same archives form a group, with one class loader and one AppContext.
 */
package rebrew.applet;
