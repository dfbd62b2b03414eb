import { button, byId, create, messageOf } from "./dom.ts";

/** Shows one message in the page's #notice, until it is dismissed or replaced. */
export function notify(text: string, action?: { label: string; act(): unknown }): void {
  const close = Object.assign(button("quiet", dismissNotice, "×"), { ariaLabel: "Dismiss" });
  byId("notice").replaceChildren(
    create("span", {}, text),
    ...(action ? [button("", action.act, action.label)] : []),
    close,
  );
}

export const dismissNotice = () => byId("notice").replaceChildren();

/** Wraps a handler so that whatever goes wrong in it is shown. */
export function reporting<Values extends unknown[]>(task: (...values: Values) => unknown) {
  return async (...values: Values): Promise<void> => {
    try {
      await task(...values);
    } catch (error) {
      notify(messageOf(error));
    }
  };
}
