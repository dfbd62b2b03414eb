/** The conversation with the page. web/page/protocol.ts lists the messages and their values. */
package rebrew.page;
