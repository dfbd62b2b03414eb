/**
 * Java's end of the bridge to JavaScript, for LiveConnect and for Java as a library. web/bridge is the other end, and
 * trusts nothing that comes from here. Neither calls the other: a thread posts a message and waits for the answer.
 */
package rebrew.bridge;
