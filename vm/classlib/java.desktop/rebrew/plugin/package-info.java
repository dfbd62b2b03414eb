/** Calls the plug-ins of vm/plugins: libraries that are fetched when first used, and run outside the VM's memory. */
package rebrew.plugin;
