/** Starts the API browser. Its usual inline script would break the content security policy. */

import { csrfToken, find } from "../dom.js";

const page = /** @type {{SwaggerUIBundle?: (options: object) => void}} */ (globalThis);
const root = find(document, ".api-browser");

page.SwaggerUIBundle?.({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null, // or it would call another host
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
