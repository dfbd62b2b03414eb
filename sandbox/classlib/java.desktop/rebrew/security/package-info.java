/**
 * The second wall: applets see the SecurityExceptions that they were written for. The host gate checks the policy
 * again outside the VM, so nothing here is the last guard of a file or a connection.
 */
package rebrew.security;
