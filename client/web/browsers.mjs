/** The oldest browsers that the page runs in, as docs/web.md promises. */
export const browsers = { chrome: "105", firefox: "121", safari: "15.6" };
